#include "indexer/sources/stackexchange/rows.hpp"

#include <algorithm>
#include <charconv>

#include "common/limits.hpp"
#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix::stackexchange {
namespace {

constexpr std::size_t max_row_bytes = 4 * limits::post_bytes;

/// 0 if it is none that is known.
char32_t referenced_character(std::string_view name) {
    for (const auto& [known, character] :
         {std::pair{"lt", U'<'}, {"gt", U'>'}, {"amp", U'&'}, {"quot", U'"'}, {"apos", U'\''}}) {
        if (name == known) return character;
    }
    if (!consume(name, "#")) return 0;
    const int base = consume(name, "x") ? 16 : 10;
    std::uint32_t code = 0;
    std::from_chars(name.data(), name.data() + name.size(), code, base);
    const bool is_legal = (code >= ' ' && code < 0xD800) || (code >= 0xE000 && code <= 0x10FFFF) || code == '\n' ||
                          code == '\t' || code == '\r';
    return is_legal ? code : U' ';
}

/// The size of the row that starts `text`, up to its ">". Since "<" is always escaped, one means that the row is
/// broken.
std::size_t end_of_row(std::string_view text) {
    for (std::size_t at = 1; (at = text.find_first_of("\"'<>", at)) != npos; ++at) {
        if (text[at] == '<' || text[at] == '>') return at;
        const auto quote = text.find(text[at], at + 1);
        if (const auto next_tag = text.substr(0, quote).find('<', at); next_tag != npos) return next_tag;
        if (quote == npos) return npos;
        at = quote;
    }
    return npos;
}

}  // namespace

std::string_view Row::raw(std::string_view attribute) const {
    for (auto rest = after(tag_, "<row"); contains(rest, '=');) {
        const auto name = trim(before(rest, "="));
        rest = trim_left(after(rest, "="));
        const auto end = rest.empty() ? npos : rest.find(rest.front(), 1);
        if (end == npos) break;
        if (name == attribute) return rest.substr(1, end - 1);
        rest.remove_prefix(end + 1);
    }
    return {};
}

std::string Row::text(std::string_view attribute) const {
    constexpr std::size_t longest_reference = 10;
    std::string plain;
    for (auto rest = raw(attribute); !rest.empty();) {
        plain += before(rest, "&");
        if (!contains(rest, '&')) break;
        rest = after(rest, "&");
        const auto end = rest.substr(0, longest_reference).find(';');
        const auto character = end == npos ? 0 : referenced_character(rest.substr(0, end));
        if (character != '\r') append_character(plain, character == 0 ? U'&' : character);
        if (character != 0) rest.remove_prefix(end + 1);
    }
    return valid_utf8(plain);
}

std::int64_t Row::number(std::string_view attribute) const {
    return parse_integer(raw(attribute)).value_or(0);
}

std::string table_name(std::string_view start) {
    static const Pattern root{
        "<", R"((?s)^(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?\s*>)*<(\w+)[^<>]*>\s*(?:<row\s|</|$))"};
    return lowered(root.find(start)[1]);
}

bool for_each_row(const PlainFile& file, const ReadingContext& context, const std::function<void(Row)>& visit) {
    Utf8Decoder decoder;
    std::string pending;
    std::size_t line = 1;
    bool is_sound = true;
    const auto fail = [&](const std::string& problem) {
        is_sound = false;
        context.fail(file.name + ':' + std::to_string(line) + ": " + problem);
    };
    for (auto chunk = file.bytes(); !chunk.empty(); chunk = file.bytes()) {
        std::string_view rest = pending.append(decoder.decode(chunk));
        const auto pass = [&](std::size_t size) {
            line += static_cast<std::size_t>(std::ranges::count(rest.substr(0, size), '\n'));
            rest.remove_prefix(size);
        };
        for (auto start = rest.find("<row"); start != npos; start = rest.find("<row")) {
            pass(start);
            const auto end = end_of_row(rest);
            if (end == npos) break;
            const Row row(rest.substr(0, end));
            rest[end] == '>' && row.number("Id") != 0 ? visit(row)
                                                      : fail("a broken row; download the dump again for it");
            pass(end);
        }
        if (rest.size() > max_row_bytes) {
            fail("a row larger than the limit of " + limits::in_mebibytes(max_row_bytes));
            pass(rest.size());
        }
        pending.erase(0, pending.size() - rest.size());
    }
    if (!contains_any(pending, {"</", "/>"}) || contains(pending, "<row"))
        fail("the file is cut short here; download or copy it again for the rest");
    return is_sound;
}

}  // namespace priorfix::stackexchange
