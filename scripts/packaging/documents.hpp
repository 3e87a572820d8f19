#pragma once

#include <string>
#include <vector>

#include "common/cli/command.hpp"

namespace priorfix {

/// Files that are written from the programs' own command tables at build time, so that they cannot drift.

[[nodiscard]] std::string manual_page(const cli::Program& program, const std::vector<cli::Program>& all_programs);

[[nodiscard]] std::string bash_completion(const cli::Program& program);
[[nodiscard]] std::string zsh_completion(const cli::Program& program);
[[nodiscard]] std::string fish_completion(const cli::Program& program);

}  // namespace priorfix
