#include "searcher/keyword/prefilter.hpp"

#include <algorithm>

#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix::keyword {
namespace {

/// Appends the letters and digits of a text in lower case. Returns false at one that would have to be folded.
bool append_letters(std::string_view text, bool is_html, std::string& letters) {
    for (std::size_t at = 0; at < text.size();) {
        const char c = text[at];
        if (!is_ascii(c)) {
            if (kind_of(next_character(text, at)) != CharacterKind::separator) return false;
        } else if (is_html && c == '<' && at + 1 < text.size() && (is_letter(text[at + 1]) || text[at + 1] == '/')) {
            at = text.find('>', at);
        } else if (is_html && c == '&') {
            if (!starts_with_any(text.substr(at),
                                 {"&lt;", "&gt;", "&amp;", "&quot;", "&#39;", "&#x27;", "&nbsp;", "&hellip;"}))
                return false;
            at = text.find(';', at);
        } else {
            if (is_letter(c) || is_digit(c)) letters += to_lower(c);
            ++at;
        }
    }
    return true;
}

}  // namespace

bool plainly_lacks_a_clause(const Thread& thread, const KeywordQuery& query) {
    std::string letters;
    if (!append_letters(thread.title, false, letters)) return false;
    for (const auto& post : thread.posts) {
        if (!append_letters(post.cooked, true, letters)) return false;
    }
    const auto may_occur = [&](const std::string& spelling) {
        std::string wanted;
        return append_letters(spelling, false, wanted) && contains(letters, wanted);
    };
    return std::ranges::any_of(query.clauses, [&](const Clause& clause) {
        return std::ranges::none_of(
            clause.needles, [&](const Needle& needle) { return std::ranges::any_of(needle.spellings, may_occur); });
    });
}

}  // namespace priorfix::keyword
