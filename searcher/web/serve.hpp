#pragma once

#include "common/cli/command.hpp"

namespace priorfix {

[[nodiscard]] cli::Program server_program();

}  // namespace priorfix
