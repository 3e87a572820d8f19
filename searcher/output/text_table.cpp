#include "searcher/output/text_table.hpp"

#include <algorithm>
#include <numeric>

#include "common/text/strings.hpp"
#include "common/text/wrap.hpp"

namespace priorfix::output {
namespace {

constexpr std::string_view cell_gap = " | ";
constexpr std::size_t narrowest_column = 10;
/// The room in a pipe. Without a bound, one long cell would pad every row.
constexpr std::size_t widest_table = 200;

std::vector<std::size_t> column_widths(const TextTable& table, std::size_t room) {
    std::vector<std::size_t> widths;
    for (const auto& row : table.rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], columns_of(row[i]));
    }
    const auto gaps = cell_gap.size() * (widths.size() - 1);
    for (auto widest = room; widest >= narrowest_column; --widest) {
        for (auto& one : widths) one = std::min(one, widest);
        if (std::accumulate(widths.begin(), widths.end(), gaps) <= room) break;
    }
    return widths;
}

/// Each line of a cell ends its colour and takes up the one before it, so that none reaches the next column.
std::vector<std::string> lines_of_cell(const std::string& cell, std::size_t width) {
    const auto wrapped = wrap(cell, width, "", "");
    std::vector<std::string> lines;
    std::string colour;
    for (const auto piece : split(trim_right(wrapped), '\n')) {
        auto line = colour + std::string(piece);
        const auto code = line.rfind('\x1b');
        colour = code == npos ? "" : line.substr(code, line.find('m', code) + 1 - code);
        if (colour == "\x1b[0m") colour.clear();
        lines.push_back(colour.empty() ? line : line + "\x1b[0m");
    }
    return lines;
}

void add_row(const std::vector<std::string>& row, const std::vector<std::size_t>& widths,
             std::vector<std::string>& lines) {
    std::vector<std::vector<std::string>> cells;
    for (std::size_t i = 0; i < row.size(); ++i) cells.push_back(lines_of_cell(row[i], widths[i]));
    for (std::size_t depth = 0; !cells.empty(); ++depth) {
        std::string line;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const auto piece = depth < cells[i].size() ? cells[i][depth] : "";
            line.append(i == 0 ? "" : cell_gap)
                .append(piece)
                .append(widths[i] - std::min(widths[i], columns_of(piece)), ' ');
        }
        lines.emplace_back(trim_right(line));
        while (!cells.empty() && cells.back().size() <= depth + 1) cells.pop_back();
    }
}

}  // namespace

std::string lay_out(const TextTable& table, std::size_t width, std::string_view first_margin, std::string_view margin) {
    const auto room = width == 0 ? widest_table : std::max(width, margin.size() + narrowest_column) - margin.size();
    const auto widths = column_widths(table, room);
    std::vector<std::string> lines;
    for (const auto& row : table.rows) {
        add_row(row, widths, lines);
        if (!table.has_header || &row != &table.rows.front()) continue;
        std::vector<std::string> rules(widths.size());
        std::ranges::transform(widths, rules.begin(), [](std::size_t one) { return std::string(one, '-'); });
        lines.push_back(join(rules, "-+-"));
    }
    return wrap(join(lines, "\n"), 0, first_margin, margin);
}

}  // namespace priorfix::output
