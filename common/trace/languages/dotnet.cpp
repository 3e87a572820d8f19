// The frames of .NET and Mono. Their exception lines are read in exception_line.cpp.
#include "common/text/pattern.hpp"
#include "common/trace/languages/parsers.hpp"

namespace priorfix {
namespace {

/// The runtime translates "at".
bool consume_at(std::string_view& line) {
    for (const auto* word : {"at ", "bei ", "à ", "en ", "em ", "in ", "w ", "bij ", "vid ", "ved ", "v ", "в ", "在 ",
                             "於 ", "場所 ", "위치: ", "konum: "}) {
        if (consume(line, word)) return true;
    }
    return false;
}

/// "Shop.Cart+<PayAsync>d__12.MoveNext" is what the compiler made of Shop.Cart.PayAsync.
std::string source_name(std::string_view name) {
    static const Pattern generated{"<", R"(^([^<]*?)[.+/]?(?:<>\w*(?:`\d+)?[.+/])?<+(\w+)>\w*(?:__|\$))"};
    if (const auto found = generated.find(name))
        return std::string(before(found[1], "`")) + '.' + std::string(found[2]);
    std::string plain;
    for (const char c : without_brackets(without_brackets(name, '[', ']'), '<', '>')) {
        if (plain.ends_with('`') && !is_digit(c)) plain.pop_back();
        if (!plain.ends_with('`')) plain += contains("+/:", c) ? '.' : c;
    }
    return std::string(plain.ends_with('`') ? before(plain, "`") : plain);
}

/// Unity writes no "at" before a frame, and the place after it.
std::optional<Frame> read_unity_frame(std::string_view line) {
    static const Pattern frame{"(", R"(^([A-Z][\w.+<>`\[\],/]*[.:][\w.<>`\[\]]+) ?\([^()]*\)(?: \(at (.*):\d+\))?$)"};
    if (!contains(line, ") (at ") && !line.starts_with("UnityE")) return std::nullopt;
    const auto found = frame.find(line);
    if (!found) return std::nullopt;
    return Frame{source_name(found[1]), found[2].starts_with('<') ? "" : file_name(found[2])};
}

std::optional<Frame> read_dotnet_frame(std::string_view line) {
    if (auto frame = read_unity_frame(line)) return frame;
    const bool translated = !line.starts_with("at ");
    if (!consume_at(line)) return std::nullopt;
    // "in" and "w" also start ordinary lines, so there the name has to look the part.
    if (translated && (line.empty() || !is_upper(line.front()) || !contains(before(line, "("), '.')))
        return std::nullopt;
    line = trim_left(line);
    if (consume(line, "(wrapper ")) line = after(line, ") ");
    const auto open = line.find('(');
    if (open == npos) return std::nullopt;
    const auto name = trim_right(line.substr(0, open));
    const auto arguments = before(line.substr(open), ")");
    const auto bare =
        contains(name, ' ') ? without_brackets(without_brackets(name, '[', ']'), '<', '>') : std::string(name);
    const bool is_javascript = contains(arguments, ':') && is_digit(arguments.back());
    if (!contains_any(bare, {".", ":"}) || contains(bare, ' ') || is_javascript ||
        is_one_of(arguments, {"(<anonymous>", "(native"})) {
        return std::nullopt;
    }
    const auto path = after(line.substr(open + arguments.size()), " in ");
    const auto file = before(after_last_of(path, "/\\"), ":");
    return Frame{source_name(name), std::string(contains(file, '.') ? file : "")};
}

bool is_dotnet_filler(std::string_view line) {
    if (starts_with_any(line, {"at <unknown>", "at  ", "Exception rethrown at", "at (wrapper"}) || line == "at")
        return true;
    // The marker between the parts of an asynchronous stack, but not the one that ends an inner exception's.
    return line.starts_with("---") && contains(line, " of stack trace");
}

}  // namespace

std::size_t parse_dotnet(Transcript& lines, std::size_t at) {
    // A wrapper's own frames come after those of its cause, whose error already has a stack.
    if (lines[at].starts_with("--- End of inner")) return at + 1;
    return read_stack(lines, at, "dotnet", 12, read_dotnet_frame, is_dotnet_filler);
}

}  // namespace priorfix
