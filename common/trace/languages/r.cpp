#include "common/text/pattern.hpp"
#include "common/trace/languages/parsers.hpp"

namespace priorfix {
namespace {

/// Rscript's "Calls: outer ... a -> b" ends with the failing call.
void read_calls(std::string_view calls, std::vector<Frame>& frames) {
    std::vector<Frame> read;
    for (const auto name : split(calls, ' ')) {
        if (!is_one_of(name, {"", "->", "..."})) push_frame(read, {std::string(name), ""});
    }
    for (auto frame = read.rbegin(); frame != read.rend(); ++frame) push_frame(frames, *frame);
}

/// What follows the message: Rscript's calls, traceback()'s list, or rlang's backtrace, which starts at the outside.
std::size_t read_r_stack(const Transcript& lines, std::size_t at, std::vector<Frame>& frames) {
    static const Pattern listed{"(", R"(^\d+([:.]) [^\w.]*([\w.:]+)\()"};
    std::vector<Frame> from_outside;
    auto end = at;
    for (auto next = at; next < std::min(lines.size(), end + 5) && !lines[next].starts_with("Error"); ++next) {
        if (auto line = lines[next]; consume(line, "Calls: ")) {
            read_calls(line, frames);
        } else if (const auto found = listed.find(line)) {
            push_frame(found[1] == ":" ? frames : from_outside, {std::string(found[2]), ""});
        } else {
            continue;
        }
        end = next + 1;
    }
    for (auto frame = from_outside.rbegin(); frame != from_outside.rend(); ++frame) push_frame(frames, *frame);
    return end;
}

}  // namespace

std::size_t parse_r(Transcript& lines, std::size_t at) {
    static const Pattern in_call{"Error in ",
                                 R"(^Error in (?:`?([\w.:$<\[-]+)`?\(.*? :|`([\w.:]+)\(\)`.*:|.*\S :)(?: +(.*))?$)"};
    const auto line = lines[at];
    if (!line.starts_with("Error")) return at;
    const auto found = in_call.find(line);
    const bool halted = lines[at + 1] == "Execution halted" || lines[at + 1].starts_with("Calls: ") ||
                        lines[at + 2] == "Execution halted";
    const bool bare =
        line.starts_with("Error: ") && (halted || starts_with_any(line, {"Error: object '", "Error: package "}));
    if (!found && !bare) return at;

    ParsedError error{.language = "r", .message = std::string(found ? found[3] : after(line, "Error: "))};
    push_frame(error.frames, {std::string(found[1]).append(found[2]), ""});
    auto end = at + 1;
    if (error.message.empty()) error.message = lines[end++];
    // rlang marks its message with "!", and names the cause last.
    for (auto next = at + 1; next < at + 8 && !lines[next].empty(); ++next) {
        if (auto text = lines[next]; consume(text, "! ")) {
            error.message = text;
            end = next + 1;
        }
    }
    end = read_r_stack(lines, end, error.frames);
    return lines.add(std::move(error), at, end);
}

}  // namespace priorfix
