#pragma once

#include <string>

#include "common/json/reader.hpp"
#include "common/thread/thread.hpp"

/// Threads as Discourse topic JSON, which is also how the index stores them.
namespace priorfix {

/// Reads `GET /t/ID.json` or a page of a topic's posts, of any year. What is not public loses its text here.
/// `read_at` is used unless the JSON carries its own. Throws Error for a missing id or an unreadable date.
[[nodiscard]] Thread read_topic(const json::Value& topic, Timestamp read_at);

/// Reads one post that stands alone, as in `/posts.json`, as a thread that holds only that post.
[[nodiscard]] Thread read_lone_post(const json::Value& post, Timestamp read_at);

enum class ReadTimes { keep, omit };

/// One line that `read_topic` reads back to an equal thread.
[[nodiscard]] std::string write_topic(const Thread& thread, ReadTimes read_times = ReadTimes::keep);

}  // namespace priorfix
