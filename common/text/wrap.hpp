#pragma once

#include <string>
#include <string_view>

namespace priorfix {

/// How many terminal columns `text` takes, with its colour codes taking none.
[[nodiscard]] std::size_t columns_of(std::string_view text);

/// Breaks `text` at spaces into lines of `width` columns, each behind a margin and ended by a newline. Its own line
/// breaks stay, a longer word such as a link stays whole, and colour codes take no room. A width of 0 never breaks.
[[nodiscard]] std::string wrap(std::string_view text, std::size_t width, std::string_view first_margin,
                               std::string_view margin);

/// As much of a line without colour codes as wraps into `max_lines`, with an ellipsis if more follows.
[[nodiscard]] std::string fit_lines(std::string_view line, std::size_t width, std::size_t max_lines);

/// The first `width` columns of a line without colour codes, with an ellipsis if more follows. 0 keeps all.
[[nodiscard]] std::string fit(std::string_view line, std::size_t width);

}  // namespace priorfix
