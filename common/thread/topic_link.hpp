#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/thread/thread.hpp"

namespace priorfix {

/// A link to a Discourse topic, taken apart.
struct TopicLink {
    std::string forum_url;  ///< Empty if the link is relative.
    std::string slug;       ///< May be empty.
    TopicId id = 0;
    PostNumber post = 0;  ///< 0 if it names none.
};

/// Reads ".../t/SLUG/ID[/POST]" and ".../t/ID[/POST]".
[[nodiscard]] std::optional<TopicLink> parse_topic_link(std::string_view url);

}  // namespace priorfix
