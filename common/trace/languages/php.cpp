#include "common/text/pattern.hpp"
#include "common/trace/languages/parsers.hpp"

namespace priorfix {
namespace {

std::optional<Frame> read_php_frame(std::string_view line) {
    static const Pattern frame{"#", R"(^#\d+ (?:(.*\.\w+)\(\d+\)|\[internal function\]): ([^(]+)\()"};
    if (!line.starts_with('#')) return std::nullopt;
    const auto found = frame.find(line);
    if (!found) return std::nullopt;
    return Frame{std::string(found[2]), file_name(found[1])};
}

bool is_php_filler(std::string_view line) {
    return line.ends_with("{main}") || line.starts_with("thrown in ");
}

}  // namespace

std::size_t parse_php(Transcript& lines, std::size_t at) {
    static const Pattern thrown{
        ".php",
        R"((?:Uncaught|^(Next)|^) ?(?:exception ')?([A-Z][\w\\]*(?:Error|Exception)|Error|Exception)(?:: |' with message '| )(.*?)'? ?in (?:file )?.*\.php(?::\d+| on line \d+))"};
    static const Pattern reported{
        " on line ",
        R"((Fatal error|Parse error|Warning|Notice|Deprecated)(?:</b>)?: +(.*) in .*\.php(?:</b>)? on line )"};
    const auto line = lines[at];
    if (const auto found = thrown.find(line)) {
        // The first exception is the cause, and each "Next" wraps the one before.
        return lines.add({.language = "php",
                          .type = std::string(found[2]),
                          .message = std::string(found[3]),
                          .role = found[1].empty() ? ErrorRole::cause : ErrorRole::wrapper},
                         at, at + 1);
    }
    if (const auto found = reported.find(line)) {
        return lines.add({.language = "php",
                          .type = std::string(found[1]),
                          .message = std::string(found[2]),
                          .role = found[1].ends_with("error") ? ErrorRole::cause : ErrorRole::warning},
                         at, at + 1);
    }
    return read_stack(lines, at, "php", 4, read_php_frame, is_php_filler);
}

}  // namespace priorfix
