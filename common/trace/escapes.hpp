#pragma once

#include <string>
#include <string_view>

namespace priorfix {

/// Without colours, other escape sequences and control characters. A redrawn line becomes several lines.
[[nodiscard]] std::string strip_terminal_codes(std::string_view text);

/// Unescapes traces that stand inside JSON or Python strings. Backslashes elsewhere, as in Windows paths, stay.
[[nodiscard]] std::string unescape_embedded_traces(std::string_view text);

/// Undoes what a copy from a page's source leaves in a trace: <br> for line breaks, and entities.
[[nodiscard]] std::string unescape_html(std::string_view text);

}  // namespace priorfix
