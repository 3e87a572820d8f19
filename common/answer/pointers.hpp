#pragma once

#include <string>

#include "common/answer/conversation.hpp"

/// Posts that send the reader to another thread.
namespace priorfix {

/// Whether it has one link to another topic, and no advice of its own.
[[nodiscard]] bool only_points(const Turn& turn);

/// The link to the topic that this one was closed or named as a duplicate of; empty if there is none.
[[nodiscard]] std::string duplicated_topic(const Thread& thread, const Conversation& conversation);

}  // namespace priorfix
