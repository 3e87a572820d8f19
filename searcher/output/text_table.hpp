#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace priorfix::output {

struct TextTable {
    std::vector<std::vector<std::string>> rows;  ///< Each cell is one line, and may hold colour codes.
    bool has_header = false;
};

/// Aligned columns, behind margins as in `wrap`. Columns are narrowed, and their text wrapped, until they fit `width`.
[[nodiscard]] std::string lay_out(const TextTable& table, std::size_t width, std::string_view first_margin,
                                  std::string_view margin);

}  // namespace priorfix::output
