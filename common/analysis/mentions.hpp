#pragma once

#include <string_view>
#include <vector>

#include "common/analysis/wording.hpp"
#include "common/answer/conversation.hpp"

namespace priorfix {

/// A link to another topic. Whether that is on the thread's own forum is decided when searching, since a forum's
/// address can be given or changed after its threads were indexed.
struct Mention {
    TopicId topic = 0;
    WordId site = 0;  ///< 0 if it names none, as a relative link or "duplicate of #12" does.
    WordId slug = 0;  ///< 0 if it has none.
    bool operator==(const Mention&) const = default;
};

/// Of a forum's address, whatever its scheme and letter case.
[[nodiscard]] WordId site_id(std::string_view forum_url);
[[nodiscard]] WordId slug_id(std::string_view slug);

/// The other topics that a thread links to or names by number.
[[nodiscard]] std::vector<Mention> find_mentions(TopicId topic, const Conversation& conversation);

}  // namespace priorfix
