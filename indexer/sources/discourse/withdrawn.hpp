#pragma once

#include <span>

#include "common/json/reader.hpp"
#include "indexer/sources/copy.hpp"

namespace priorfix {

/// Whether a topic's or a post's JSON says that the topic is a private message.
[[nodiscard]] bool is_private_message(const json::Value& object);

/// A copy that says which topic is deleted or not public, and as of when. None of its posts is kept.
[[nodiscard]] Copy withdrawn_topic(const json::Value& topic, std::span<const json::Value> posts, Timestamp read_at);

}  // namespace priorfix
