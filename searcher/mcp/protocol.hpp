#pragma once

#include <string>

#include "common/store/index.hpp"

namespace priorfix::mcp {

/// The reply to one JSON-RPC message; empty for a notification.
[[nodiscard]] std::string answer_message(Index& index, const std::string& message);

}  // namespace priorfix::mcp
