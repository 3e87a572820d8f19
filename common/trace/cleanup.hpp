#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace priorfix {

/// Restores the lines that a program printed from what a terminal, a log collector, a notebook or a forum made of them.
/// Accepts any bytes and gives valid UTF-8. Linear time. Thread-safe.
[[nodiscard]] std::vector<std::string> clean_lines(std::string_view text);

}  // namespace priorfix
