#include "common/text/pattern.hpp"
#include "common/trace/languages/parsers.hpp"

namespace priorfix {
namespace {

bool is_go_location(std::string_view line) {
    return contains(line, ".go:") || contains(line, ".s:");
}

/// "example.com/app/route.(*Table).pick(0xc0001, {0x9})" is route.Table.pick.
std::string go_function(std::string_view line) {
    auto name = without_brackets(after_last_of(line.substr(0, line.rfind('(')), "/"), '[', ']');
    std::erase_if(name, [](char c) { return contains("(*)", c); });
    return name;
}

/// Each frame is a call and then its location. Only the first goroutine is the one that failed.
std::size_t read_goroutine(Transcript& lines, std::size_t at) {
    std::vector<Frame> frames;
    auto end = at;
    for (; is_go_location(lines[end + 1]) && !is_go_location(lines[end]) && !lines[end].empty(); end += 2) {
        if (starts_with_any(lines[end], {"created by ", "panic(", "runtime.gopanic", "runtime/debug.Stack"})) continue;
        push_frame(frames, {go_function(lines[end]), file_name(before(lines[end + 1], ".go:")) + ".go"});
    }
    return lines.add_stack("go", std::move(frames), at, end, 16);
}

}  // namespace

std::size_t parse_go(Transcript& lines, std::size_t at) {
    static const Pattern server_panic{"panic serving ", R"(panic serving \S+ (.+))"};
    auto line = lines[at];
    const auto goroutine_follows = [&] {
        for (auto next = at + 1; next < at + 8; ++next) {
            if (starts_with_any(lines[next], {"goroutine ", "runtime stack:"})) return true;
        }
        return contains_any(line, {"goroutines", "concurrent map"});
    };
    if (const auto served = server_panic.find(line)) {
        return lines.add({.language = "go", .message = std::string(served[1])}, at, at + 1);
    }
    if (consume(line, "panic: ") || (consume(line, "fatal error: ") && goroutine_follows())) {
        auto end = at + 1;
        while (starts_with_any(lines[end], {"panic: ", "[signal "})) ++end;
        return lines.add({.language = "go", .message = std::string(before(line, " [recovered"))}, at, end);
    }
    const bool is_call = lines[at].ends_with(')') && !contains(before(lines[at], "("), ' ');
    return is_call && contains(lines[at + 1], ".go:") ? read_goroutine(lines, at) : at;
}

}  // namespace priorfix
