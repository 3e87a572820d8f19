#pragma once

#include <string>
#include <string_view>

namespace priorfix {

/// Replaces what differs between two runs of one failure: <n>, <size>, <hex>, <path>, <url> and <list>.
/// Error codes stay, and so do the names of libraries, headers and modules. Idempotent; linear time.
[[nodiscard]] std::string mask_message(std::string_view message);

/// Whether a number that follows `preceding` is an error code, as in "[Errno 13]" or "exitcode: -9".
[[nodiscard]] bool announces_code(std::string_view preceding);

}  // namespace priorfix
