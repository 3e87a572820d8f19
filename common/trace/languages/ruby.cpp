#include "common/text/pattern.hpp"
#include "common/trace/languages/parsers.hpp"

namespace priorfix {
namespace {

std::optional<Frame> read_ruby_frame(std::string_view line) {
    static const Pattern frame{":in ", R"(^(?:\d+: )?(?:from |# )?(?:[\w-]+ \([\d.]+\) )?(\S.*?):\d+:in [`']([^']*)')"};
    const auto found = frame.find(line);
    if (!found) return std::nullopt;
    // "block (2 levels) in save" is part of save.
    return Frame{std::string(found[2].starts_with('<') ? found[2] : after_last_of(found[2], " ")), file_name(found[1])};
}

}  // namespace

std::size_t parse_ruby(Transcript& lines, std::size_t at) {
    static const Pattern raised{":in ", R"(:\d+:in [`'][^']*': (.*?)(?: \(([A-Z][\w:]*)\))?$)"};
    static const Pattern logged{"", R"(^([A-Z]\w*(?:::\w+)*)(?: \((.*)\):|: (.*))$)"};
    // Rails and irb print the exception first, and only the frames below show that it is Ruby's.
    const auto below = lines[lines.skip_blank(at + 1)];
    if (const auto found = contains(below, ":in ") && read_ruby_frame(below) ? logged.find(lines[at]) : Groups()) {
        return lines.add(
            {.language = "ruby", .type = std::string(found[1]), .message = std::string(found[2]).append(found[3])}, at,
            at + 1);
    }
    const auto top = read_ruby_frame(lines[at]);
    if (!top) return at;

    const auto found = raised.find(lines[at]);
    std::vector<Frame> frames{*top};
    auto end = at + 1;
    for (auto next = end; next < std::min(lines.size(), end + 5) && !raised.matches(lines[next]); ++next) {
        if (auto frame = read_ruby_frame(lines[next])) {
            push_frame(frames, std::move(*frame));
            end = next + 1;
        }
    }
    if (!found) {
        // Ruby 2.5 to 2.7 print the stack upside down on a terminal, with the exception last.
        const auto last = raised.find(lines[end]);
        if (!last || !is_digit(lines[at].front())) return lines.add_stack("ruby", std::move(frames), at, end, 3);
        push_frame(frames, read_ruby_frame(lines[end]).value_or(Frame{}));
        return lines.add({.language = "ruby",
                          .type = std::string(last[2]),
                          .message = std::string(last[1]),
                          .frames = {frames.rbegin(), frames.rend()}},
                         at, end + 1);
    }
    lines.mark_as_wrappers(at, 0);  // A cause follows its wrapper directly.
    return lines.add({.language = "ruby",
                      .type = std::string(found[2]),
                      .message = std::string(found[1]),
                      .frames = std::move(frames)},
                     at, end);
}

}  // namespace priorfix
