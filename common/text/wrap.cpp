#include "common/text/wrap.hpp"

#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix {
namespace {

/// The size of the first piece that must stay on one line. Chinese and Japanese may break after any character.
std::size_t unbreakable_size(std::string_view text) {
    std::size_t at = 0;
    while (at < text.size() && text[at] != ' ') {
        const auto start = at;
        if (next_character(text, at) > 0x2E7F && display_width(text.substr(start, at - start)) == 2) break;
    }
    return at;
}

}  // namespace

std::size_t columns_of(std::string_view text) {
    std::size_t columns = 0;
    while (!text.empty()) {
        columns += display_width(before(text, "\x1b"));
        text = after(after(text, "\x1b"), "m");
    }
    return columns;
}

std::string wrap(std::string_view text, std::size_t width, std::string_view first_margin, std::string_view margin) {
    std::string wrapped;
    for (auto line : split(text, '\n')) {
        const auto start = wrapped.empty() ? first_margin : margin;
        wrapped += line.empty() ? trim_right(start) : start;
        std::size_t column = columns_of(start);
        for (bool first = true; !line.empty(); first = false) {
            auto spaces = line.substr(0, line.find_first_not_of(' '));
            const auto word = line.substr(spaces.size(), unbreakable_size(line.substr(spaces.size())));
            line.remove_prefix(spaces.size() + word.size());
            if (width > 0 && !first && column + spaces.size() + columns_of(word) > width) {
                wrapped.append("\n").append(margin);
                column = columns_of(margin);
                spaces = {};
            }
            wrapped.append(spaces).append(word);
            column += spaces.size() + columns_of(word);
        }
        wrapped += '\n';
    }
    return wrapped;
}

std::string fit_lines(std::string_view line, std::size_t width, std::size_t max_lines) {
    constexpr std::size_t step = 8;
    auto kept = fit(line, width * max_lines);
    const auto is_too_long = [&] {
        const auto wrapped = wrap(kept, width, "", "");
        std::size_t lines = 0;
        for (const auto one : split(trim_right(wrapped), '\n'))
            lines += (std::max<std::size_t>(columns_of(one), 1) + width - 1) / width;
        return lines > max_lines;
    };
    for (auto room = width * max_lines; room > step && is_too_long(); room -= step) kept = fit(line, room - step);
    return kept;
}

std::string fit(std::string_view line, std::size_t width) {
    if (width == 0 || display_width(line) <= width) return std::string(line);
    std::size_t end = 0;
    for (std::size_t at = 0, columns = 0; at < line.size(); end = at) {
        next_character(line, at);
        columns += display_width(line.substr(end, at - end));
        if (columns >= width) break;
    }
    return std::string(trim_right(line.substr(0, end))) + "…";
}

}  // namespace priorfix
