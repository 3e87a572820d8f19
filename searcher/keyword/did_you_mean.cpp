#include "searcher/keyword/did_you_mean.hpp"

#include <algorithm>

#include "common/text/strings.hpp"
#include "common/text/tokens.hpp"
#include "searcher/understanding/spelling.hpp"
#include "searcher/understanding/word_forms.hpp"

namespace priorfix::keyword {
namespace {

/// Each correction reads a part of the vocabulary.
constexpr std::size_t max_attempts_to_correct = 8;

/// The words of the query that few threads hold, an identifier in its parts.
std::vector<std::string_view> doubtful_words(const KeywordQuery& query, const Shards& shards) {
    const auto is_rare = [&](std::string_view word) {
        query.deadline.check();
        const auto term = term_of(word);
        return !term.empty() &&
               understanding::could_be_typo(
                   term, understanding::threads_holding_forms(understanding::forms_of(term, shards), shards),
                   thread_count(shards));
    };
    std::vector<std::string_view> doubtful;
    std::vector<std::string_view> parts;
    for (const auto text : query.whole_words) {
        for (const auto word : words_of(text)) {
            split_identifier(word, parts);
            if (is_rare(word)) std::ranges::copy_if(parts, std::back_inserter(doubtful), is_rare);
        }
    }
    doubtful.resize(std::min(doubtful.size(), max_attempts_to_correct));
    return doubtful;
}

}  // namespace

std::string did_you_mean(const KeywordQuery& query, const Shards& shards) {
    std::string corrected;
    std::size_t copied = 0;
    for (const auto word : doubtful_words(query, shards)) {
        query.deadline.check();
        const auto term = term_of(word);
        auto meant = understanding::likely_meant(
            term, understanding::threads_holding_forms(understanding::forms_of(term, shards), shards), shards);
        if (meant.empty()) continue;
        if (is_upper(word.front()) && is_lower(meant.front()))
            meant.front() = static_cast<char>(meant.front() - 'a' + 'A');
        const auto at = static_cast<std::size_t>(word.data() - query.text.data());
        corrected += query.text.substr(copied, at - copied) + meant;
        copied = at + word.size();
    }
    return corrected.empty() ? "" : corrected + query.text.substr(copied);
}

}  // namespace priorfix::keyword
