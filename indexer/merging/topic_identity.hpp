#pragma once

#include <string>

#include "common/error.hpp"
#include "common/thread/thread.hpp"

namespace priorfix {

/// Whether two copies with one topic id are copies of one topic. Every forum numbers its topics from 1.
enum class Identity {
    same,     ///< They share a post: its id, its date, and its text or the topic's title.
    unknown,  ///< Too little differs. Staff can edit a title, a text or a date, and scrapers make up ids and dates.
    other,    ///< The title and the texts differ, and so do the ids, the dates, the authors or the replies.
};

[[nodiscard]] Identity compare_identity(const Thread& held, const Thread& incoming);

/// Says what each of them is, as in `topic 7 is "A" (2019-01-02) there, but "B" (2014-05-06) in the index`.
[[nodiscard]] std::string describe_clash(const Thread& held, const Thread& incoming);

/// A copy was not merged, since the thread that is held under its id is another topic.
struct TopicClash : Error {
    TopicClash(const Thread& held, const Thread& incoming) : Error(Fault::bad_input, describe_clash(held, incoming)) {}
};

}  // namespace priorfix
