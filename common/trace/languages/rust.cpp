#include "common/text/pattern.hpp"
#include "common/text/tokens.hpp"
#include "common/trace/languages/parsers.hpp"

namespace priorfix {
namespace {

/// Joins the length-prefixed parts of a symbol such as _ZN3foo3bar17h0123456789abcdefE.
std::string demangle_path(std::string_view symbol) {
    std::string path;
    while (!symbol.empty() && is_digit(symbol.front())) {
        const auto digits = std::min(symbol.find_first_not_of("0123456789"), symbol.size());
        const auto size = static_cast<std::size_t>(parse_integer(symbol.substr(0, digits)).value_or(0));
        if (size == 0 || size > symbol.size() - digits) break;
        path.append(path.empty() ? "" : "::").append(symbol.substr(digits, size));
        symbol.remove_prefix(digits + size);
    }
    return path;
}

/// Without generics, closures, counters and the hash at its end. `<T as Trait>::method` is Trait::method.
std::string rust_function(std::string_view symbol) {
    std::string name = consume(symbol, "_ZN") ? demangle_path(symbol) : std::string(before(symbol, " + "));
    if (name.starts_with('<')) {
        const auto close = std::min(name.rfind(">::"), name.size() - 1);
        const auto self =
            without_brackets(std::string_view(name).substr(1, close - std::min<std::size_t>(close, 1)), '<', '>');
        name = std::string(after_last_of(self, " ")) + name.substr(close + 1);
    }
    const auto plain = replace_all(without_brackets(name, '<', '>'), "::", "\n");
    std::vector<std::string> parts;
    for (const auto part : split(plain, '\n')) {
        if (is_noise(part) && !parts.empty()) break;
        const auto kept = before(part, ".");
        if (!kept.empty() && !kept.starts_with('{') && kept != "closure") parts.emplace_back(kept);
    }
    return join(parts, "::");
}

std::optional<Frame> read_rust_frame(std::string_view line) {
    static const Pattern frame{": ", R"(^\d+: +(?:0x[0-9a-f]+ -(?: (.*))?|(\S*::\S.*|<.*>::.*|rust_begin_unwind))$)"};
    if (line.empty() || !is_digit(line.front())) return std::nullopt;
    const auto found = frame.find(line);
    if (!found) return std::nullopt;
    return Frame{rust_function(found[1].empty() ? found[2] : found[1]), ""};
}

bool is_rust_filler(std::string_view line) {
    static const Pattern bare_frame{": ", R"(^\d+: +\S+$)"};
    return line.starts_with("at ") || bare_frame.matches(line);
}

/// Since Rust 1.73 the message follows on its own lines; before, it stood in quotes ahead of the location.
std::size_t parse_panic(Transcript& lines, std::size_t at) {
    static const Pattern heading{
        " at ", R"((?:(?:thread|task) ?(?:'[^']*'|<\w+>)? ?(?:\(\d+\) )?(?:panicked|failed)|^panicked) at (.*))"};
    static const Pattern quoted{"'", R"(^'(.*)', ([^']*):\d+(?::\d+)?$)"};
    const auto found = heading.find(contains_any(lines[at], {"panicked", "failed"}) ? lines[at] : "");
    if (!found) return at;
    constexpr std::size_t max_panic_lines = 6;
    const auto is_message = [&](std::size_t next) {
        return next <= at + max_panic_lines && !lines[next].empty() &&
               !starts_with_any(lines[next], {"note: ", "stack backtrace", "error", "thread '", "task '"});
    };
    std::string text(found[1]);
    auto end = at + 1;
    ParsedError error{.language = "rust"};
    if (text.starts_with('\'')) {
        while (!quoted.matches(replace_all(text, "\n", " ")) && is_message(end)) text.append("\n").append(lines[end++]);
        const auto one_line = replace_all(text, "\n", " ");
        const auto parts = quoted.find(one_line);
        error.message = text.substr(1, parts ? parts[1].size() : npos);
        error.detail = file_name(parts[2]);
    } else {
        error.detail = file_name(before(text, ".rs:")) + ".rs";
        for (; is_message(end) && (end == at + 1 || lines.indent(end) > lines.indent(at)); ++end)
            error.message.append(lines[end]).append("\n");
    }
    // The file tells apart panics whose message says nothing, but otherwise it is the user's own.
    const bool says_nothing =
        is_one_of(trim(error.message), {"explicit panic", "explicit failure", "not implemented", "not yet implemented",
                                        "internal error: entered unreachable code"});
    if (!says_nothing) error.detail.clear();
    if (is_one_of(error.message, {"Box<Any>", "Box<dyn Any>", "Box", "~Any"})) error.role = ErrorRole::wrapper;
    return lines.add(std::move(error), at, end);
}

}  // namespace

std::size_t parse_rust(Transcript& lines, std::size_t at) {
    if (const auto end = parse_panic(lines, at); end != at) return end;
    if (contains(lines[at], "' has overflowed its stack")) {
        return lines.add({.language = "rust", .message = "thread has overflowed its stack"}, at, at + 1);
    }
    if (auto line = lines[at]; consume(line, "fatal runtime error: ")) {
        return lines.add({.language = "rust", .message = std::string(line)}, at, at + 1);
    }
    return read_stack(lines, at, "rust", 12, read_rust_frame, is_rust_filler);
}

}  // namespace priorfix
