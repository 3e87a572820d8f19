#include "common/text/pattern.hpp"
#include "common/trace/languages/parsers.hpp"

namespace priorfix {
namespace {

/// A method error lists its closest candidates before the stack.
constexpr std::size_t julia_stack_reach = 30;

bool stacktrace_follows(const Transcript& lines, std::size_t at) {
    for (auto next = at + 1; next < at + julia_stack_reach && !lines[next].starts_with("ERROR: "); ++next) {
        if (lines[next] == "Stacktrace:" && lines[next + 1].starts_with('[')) return true;
    }
    return false;
}

/// Since Julia 1.6 the location is on the next line.
std::size_t read_julia_stack(Transcript& lines, std::size_t at) {
    static const Pattern call{"]", R"(^\[\d+\] (?:\(::)?(top-level scope|macro expansion|[^ ({]+))"};
    static const Pattern location{":", R"((?: at |^@ )(?:.* )?(\S+):\d+)"};
    std::vector<Frame> frames;
    auto end = at + 1;
    while (const auto found = call.find(lines[end])) {
        if (lines[end + 1].starts_with("@ ")) ++end;
        push_frame(frames, {std::string(found[1]), file_name(location.find(lines[end++])[1])});
    }
    return frames.empty() ? at : lines.add_stack("julia", std::move(frames), at, end, julia_stack_reach);
}

}  // namespace

std::size_t parse_julia(Transcript& lines, std::size_t at) {
    static const Pattern typed{"", R"(^([A-Z][\w.]*(?:Error|Exception|Mismatch))(?:: |$|(\(.*)))"};
    auto line = lines[at];
    if (line == "Stacktrace:") return read_julia_stack(lines, at);
    const bool is_cause = consume(line, "caused by: ") || consume(line, "nested task error: ");
    if (!is_cause && !consume(line, "ERROR: ")) return at;
    bool is_julia = lines.text_before(at).starts_with("julia>");
    while (consume(line, "LoadError: ") || consume(line, "InitError: ")) is_julia = true;
    const auto found = typed.find(line);
    is_julia = is_julia || is_one_of(found[1], {"MethodError", "UndefVarError", "BoundsError", "DimensionMismatch",
                                                "InexactError", "DomainError", "ArgumentError"});
    if (!is_julia && !stacktrace_follows(lines, at)) return at;
    if (is_cause) lines.mark_as_wrappers(at, 3);
    return lines.add({.language = "julia",
                      .type = std::string(found[1]),
                      .message = found ? std::string(found[2]).append(found.rest) : std::string(line)},
                     at, at + 1);
}

}  // namespace priorfix
