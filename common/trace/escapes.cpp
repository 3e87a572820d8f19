#include "common/trace/escapes.hpp"

#include <algorithm>
#include <charconv>

#include "common/cooked/html_events.hpp"
#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix {
namespace {

/// The size of the escape sequence that starts `text`, which begins with ESC.
std::size_t escape_sequence_size(std::string_view text) {
    if (text.size() < 2 || text[1] == '\n') return 1;
    std::size_t size = 2;
    if (text[1] == '[') {
        while (size < text.size() && text[size] >= '0' && text[size] <= '?') ++size;
        return size < text.size() && text[size] >= '@' && text[size] <= '~' ? size + 1 : size;
    }
    if (text[1] == ']') {  // A window title or a link, up to its terminator.
        size = std::min(text.find_first_of("\a\x1b\n", 2), text.size());
        return text.substr(size).starts_with("\x1b\\") ? size + 2 : size;
    }
    return text[1] == '(' ? std::min<std::size_t>(3, text.size()) : size;
}

/// The size of a colour code whose ESC was lost in copying, such as "[0;31m"; 0 if `text` starts with none.
std::size_t orphaned_colour_size(std::string_view text) {
    constexpr std::size_t longest_code = 16;
    const auto end = text.substr(0, longest_code).find_first_not_of("0123456789;", 1);
    if (end == npos || end < 2 || text[end] != 'm' || text.substr(end + 1).starts_with(']')) return 0;
    return starts_with_any(text.substr(end + 1), {"s]", "in]"}) ? 0 : end + 1;
}

bool is_shown(char c) {
    return c == '\n' || c == '\t' || (static_cast<unsigned char>(c) >= ' ' && c != '\x7f');
}

bool holds_escaped_trace(std::string_view line) {
    return contains_any(
               line, {"\\n  File ", "\\n\\tat ", "\\n  at ", "\\n   at ", "\\n    at ", "\\nTraceback", "\\ngoroutine ",
                      "\\nstack backtrace", "\\nStack trace", "\\n\\tfrom ", "\\u001b[", "\\x1b[", "\\nStacktrace"}) ||
           (line.starts_with('{') && contains(line, "\\n"));
}

/// Appends the character that `\uXXXX` or `\xXX` at the start of `text` stands for, and returns the escape's size.
std::size_t append_coded_character(std::string_view text, std::string& out) {
    const std::size_t size = text[1] == 'u' ? 6 : 4;
    unsigned code = 0;
    if (text.size() < size ||
        std::from_chars(text.data() + 2, text.data() + size, code, 16).ptr != text.data() + size) {
        out += text[0];
        return 1;
    }
    append_character(out, code >= 0xD800 && code <= 0xDFFF ? U'\uFFFD' : code);
    return size;
}

/// Returns whether the line held a quote that was not escaped. With `split_at_quotes`, each of those ends a line.
bool append_unescaped(std::string_view line, bool split_at_quotes, std::string& out) {
    bool saw_quote = false;
    while (!line.empty()) {
        std::size_t size = 2;
        if (line[0] != '\\' || line.size() == 1) {
            saw_quote = saw_quote || line[0] == '"';
            out += line[0] == '"' && split_at_quotes ? '\n' : line[0];
            size = 1;
        } else if (line[1] == 'u' || line[1] == 'x') {
            size = append_coded_character(line, out);
        } else if (const auto known = std::string_view("ntr\"'\\/").find(line[1]); known != npos) {
            out += "\n\t\r\"'\\/"[known];
        } else {
            out += line.substr(0, 2);
        }
        line.remove_prefix(size);
    }
    return saw_quote;
}

}  // namespace

std::string strip_terminal_codes(std::string_view text) {
    const bool lost_escapes = contains(text, "[0m") || contains(text, "[39m");
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        const char c = text.front();
        std::size_t size = 1;
        if (c == '\x1b') {
            size = escape_sequence_size(text);
        } else if (c == '\r') {
            size = std::min(text.find_first_not_of('\r'), text.size());
            if (!text.substr(size).starts_with('\n')) plain += '\n';
        } else if (c == '[' && lost_escapes && orphaned_colour_size(text) > 0) {
            size = orphaned_colour_size(text);
        } else if (is_shown(c)) {
            while (size < text.size() && is_shown(text[size]) && text[size] != '[') ++size;
            plain += text.substr(0, size);
        }
        text.remove_prefix(size);
    }
    return plain;
}

std::string unescape_html(std::string_view text) {
    static const Pattern break_tag{"<", R"((?i)<br ?/?>(?:\r?\n)?)"};
    static const Pattern entity{"&", R"(&(?:quot|apos|lt|gt|amp|nbsp|#\d+|#x[0-9A-Fa-f]+);)"};
    std::string plain;
    while (const auto found = break_tag.find(text)) {
        plain.append(text.data(), found[0].data()).append("\n");
        text = found.rest;
    }
    plain += text;
    return entity.matches(plain) ? decode_entities(valid_utf8(plain)) : plain;
}

std::string unescape_embedded_traces(std::string_view text) {
    if (!contains(text, '\\')) return std::string(text);
    std::string out;
    bool in_stack_field = false;  // VS Code copies a cell's error as JSON, but with real line breaks.
    for (auto line : split(text, '\n')) {
        auto body = trim(line);
        if (consume(body, "{\"log\":\"")) {  // Docker stores one object for each line; collectors join them.
            append_unescaped(before(before(body, "\",\"stream\""), "\\n\""), false, out);
            if (out.ends_with('\n')) out.pop_back();
        } else if (in_stack_field || consume(body, "\"stack\": \"")) {
            in_stack_field = !append_unescaped(in_stack_field ? line : body, true, out);
        } else if (contains(line, '\\') && holds_escaped_trace(body)) {
            append_unescaped(line, contains(line, "\\\"") || !contains(line, "File \""), out);
        } else {
            out += line;
        }
        out += '\n';
    }
    out.pop_back();
    return out;
}

}  // namespace priorfix
