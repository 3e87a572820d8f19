#pragma once

#include <string>

#include "common/cli/command.hpp"

namespace priorfix::cli {

/// "priorfix match".
[[nodiscard]] std::string invocation(const Program& program, const Command& command);
/// "priorfix match [OPTION...] [FILE|-]".
[[nodiscard]] std::string usage_of(const Program& program, const Command& command);
/// "-n, --limit N".
[[nodiscard]] std::string option_synopsis(const Option& option);

[[nodiscard]] std::string program_help(const Program& program);
[[nodiscard]] std::string command_help(const Program& program, const Command& command);

}  // namespace priorfix::cli
