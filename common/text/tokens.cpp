#include "common/text/tokens.hpp"

#include <xapian.h>

#include <algorithm>
#include <array>

#include "common/limits.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix {
namespace {

constexpr auto ascii_word_chars = [] {
    std::array<bool, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) table[byte] = is_word_char(static_cast<char>(byte));
    return table;
}();

/// Nearly all text is ASCII, which is walked without decoding it.
std::size_t end_of_ascii_run(std::string_view text, std::size_t at, bool of_word_chars) {
    while (at < text.size() && ascii_word_chars[static_cast<unsigned char>(text[at])] == of_word_chars &&
           is_ascii(text[at]))
        ++at;
    return at;
}

CharacterKind read_kind(std::string_view text, std::size_t& at) {
    if (!is_ascii(text[at])) return kind_of(next_character(text, at));
    return is_word_char(text[at++]) ? CharacterKind::letter : CharacterKind::separator;
}

/// The `++` of C++ and g++, or the `#` of C# and F#.
std::size_t language_suffix_size(std::string_view word, std::string_view rest) {
    if (rest.empty() || (rest[0] != '+' && rest[0] != '#')) return 0;
    const auto name = lowered(word);
    if (rest.starts_with("++") && is_one_of(name, {"c", "g", "clang", "libc", "libstdc"})) return 2;
    return rest[0] == '#' && is_one_of(name, {"c", "f"}) ? 1 : 0;
}

/// The "v2" of v2.14.1.
bool starts_like_a_version(std::string_view word) {
    return to_lower(word.front()) == 'v' && std::ranges::all_of(word.substr(1), is_digit);
}

/// Whether a new part starts at `at`, given that the current one began at `start`.
bool starts_part(std::string_view word, std::size_t start, std::size_t at) {
    const char previous = word[at - 1];
    if (is_digit(word[at])) return is_letter(previous) && (at - start >= 3 || starts_like_a_version(word));
    if (!is_upper(word[at])) return false;
    if (is_lower(previous)) return true;
    // HTTPError splits before the E; GPUs and ReLU6 do not split again.
    return at + 2 < word.size() && is_lower(word[at + 1]) && is_lower(word[at + 2]);
}

}  // namespace

std::string_view WordScanner::next() {
    while ((at_ = end_of_ascii_run(text_, at_, false)) < text_.size()) {
        const auto start = at_;
        const auto kind = read_kind(text_, at_);
        if (kind == CharacterKind::separator || kind == CharacterKind::mark) continue;
        while (true) {
            if (kind == CharacterKind::letter) at_ = end_of_ascii_run(text_, at_, true);
            if (at_ == text_.size() || is_ascii(text_[at_])) break;
            auto probe = at_;
            const auto following = read_kind(text_, probe);
            if (following != CharacterKind::mark && (following != kind || kind != CharacterKind::letter)) break;
            at_ = probe;
        }
        at_ += language_suffix_size(text_.substr(start, at_ - start), text_.substr(at_));
        const auto word = text_.substr(start, at_ - start);
        if (word.find_first_not_of('_') != npos) return word;
    }
    return {};
}

std::vector<std::string_view> words_of(std::string_view text) {
    std::vector<std::string_view> words;
    WordScanner scanner(text);
    for (auto word = scanner.next(); !word.empty(); word = scanner.next()) words.push_back(word);
    return words;
}

std::string term_of(std::string_view word) {
    auto term = fold(cut_at(word, limits::word_bytes));
    std::erase(term, '_');
    term.resize(cut_at(term, limits::word_bytes).size());  // Folding can lengthen a word.
    return term;
}

void split_identifier(std::string_view word, std::vector<std::string_view>& parts) {
    parts.clear();
    word = cut_at(word, limits::word_bytes);
    std::size_t start = 0;
    for (std::size_t at = 0; at <= word.size(); ++at) {
        const bool gap = at == word.size() || word[at] == '_';
        if (!gap && (at == start || !starts_part(word, start, at))) continue;
        if (at > start) parts.push_back(word.substr(start, at - start));
        start = gap ? at + 1 : at;
    }
}

bool is_noise(std::string_view word) {
    if (word.size() < 5) return false;
    if (word[0] == '0' && to_lower(word[1]) == 'x') {
        const bool status_code = word.size() == 10 && contains("8ce", to_lower(word[2])) && contains("08", word[3]);
        return !status_code;
    }
    if (word[0] == 'h' && word.size() >= 17) word = word.substr(1, 16);  // The hash that ends a Rust symbol.
    return word.size() >= 12 && std::ranges::all_of(word, is_hex_digit) && std::ranges::any_of(word, is_digit);
}

std::string noise_term(std::string_view word) {
    constexpr std::size_t kept_digits = 3;
    const auto digits = word.substr(std::min(word.find_first_not_of("0xXh_"), word.size()));
    return 'N' + term_of(cut_at(digits, kept_digits));
}

std::string stem_of(const std::string& term) {
    constexpr std::size_t longest_english_word = 20;
    // Shorter words are mostly names, as iOS is no plural of IO; but "try" belongs with "tried".
    const std::size_t shortest_inflected = term.ends_with('y') ? 3 : 4;
    if (term.size() < shortest_inflected || term.size() > longest_english_word || !std::ranges::all_of(term, is_lower))
        return term;
    // The stemmer keeps the s of "status", and so that of "GPUs" too.
    if (term.ends_with("us") && term.find_first_of("aeiouy") == term.size() - 2) return term.substr(0, term.size() - 1);
    thread_local const Xapian::Stem english("english");
    const auto stem = english(term);
    // It takes the double letter of "added" for that of "padded".
    return stem.size() == 2 && term[1] == term[2] ? term.substr(0, 3) : stem;
}

bool are_hyphenated(std::string_view first, std::string_view second) {
    return !first.empty() && first.data() + first.size() + 1 == second.data() && first.data()[first.size()] == '-' &&
           std::ranges::all_of(first, is_letter) && std::ranges::all_of(second, is_letter);
}

}  // namespace priorfix
