#pragma once

#include <string>

namespace priorfix {

/// The variable's value; empty if it is not set.
[[nodiscard]] std::string environment(const char* name);

/// The time that the variable holds, or `usual` if it is not set. Throws Error unless that is above 0 and up to an
/// hour.
[[nodiscard]] double seconds_in_environment(const char* name, double usual);

}  // namespace priorfix
