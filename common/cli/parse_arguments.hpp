#pragma once

#include "common/cli/command.hpp"

namespace priorfix::cli {

/// Throws Error for an unknown option, naming the nearest, and for a missing or unlisted value.
[[nodiscard]] Arguments parse_arguments(const Program& program, const Command& command,
                                        const std::vector<std::string>& words);

}  // namespace priorfix::cli
