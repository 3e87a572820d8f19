#include "searcher/keyword/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "common/text/nearest.hpp"
#include "common/text/strings.hpp"
#include "common/text/tokens.hpp"
#include "searcher/keyword/word_forms.hpp"

namespace priorfix {
namespace {

/// A forum has its own slips, so a word in this few threads may be one, if its neighbour is far commoner.
constexpr std::size_t most_threads_for_a_slip = 2;
constexpr std::size_t commoner_by = 50;
constexpr std::size_t shortest_corrected = 4;
/// Each correction reads a part of the vocabulary.
constexpr std::size_t max_attempts_to_correct = 4;

/// The indexed words with the same first letter and about the same length, and those that differ in the first letter.
std::set<std::string> neighbours_of(const std::string& term, const Shards& shards) {
    std::set<std::string> words{term.substr(1), std::string{term[1], term[0]} + term.substr(2)};
    for (char letter = 'a'; letter <= 'z'; ++letter) words.insert({letter + term, letter + term.substr(1)});
    const auto edits = tolerated_edits(term);
    for_each_term(term.substr(0, 1), shards, [&](std::string word, std::size_t) {
        const bool is_near = word.size() + edits >= term.size() && word.size() <= term.size() + edits &&
                             edit_distance(term, word) <= edits;
        if (is_near) words.insert(std::move(word));
    });
    return words;
}

std::string likely_meant(const std::string& term, std::size_t own_threads, const Shards& shards) {
    constexpr double odds_against_an_edit = 30;
    constexpr std::size_t long_word = 8;
    std::string best;
    double best_odds = 0;
    const auto neighbours = neighbours_of(term, shards);
    for (const auto& shard : shards) shard.prefetch({neighbours.begin(), neighbours.end()});
    for (const auto& word : neighbours) {
        const auto threads = threads_holding(word, shards);
        const auto edits = edit_distance(term, word);
        const double odds = static_cast<double>(threads) / std::pow(odds_against_an_edit, static_cast<double>(edits));
        // Two edits turn a short word into some rare token or other.
        const bool far_fetched =
            edits > 1 && (own_threads > 0 || (term.size() < long_word && threads <= most_threads_for_a_slip));
        if (threads <= own_threads * commoner_by || odds <= best_odds || far_fetched) continue;
        best = word;
        best_odds = odds;
    }
    return best;
}

/// The words of the query that few threads hold, an identifier in its parts.
std::vector<std::string_view> doubtful_words(const KeywordQuery& query, const Shards& shards) {
    const auto is_rare = [&](std::string_view word) {
        query.deadline.check();
        const auto term = term_of(word);
        return term.size() >= shortest_corrected && is_lower(term[0]) && is_ascii(term[1]) && !is_noise(word) &&
               threads_holding_forms(forms_of(term, shards), shards) <= most_threads_for_a_slip;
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

std::string correct_spelling(const KeywordQuery& query, const Shards& shards) {
    std::string corrected;
    std::size_t copied = 0;
    for (const auto word : doubtful_words(query, shards)) {
        query.deadline.check();
        const auto term = term_of(word);
        auto meant = likely_meant(term, threads_holding_forms(forms_of(term, shards), shards), shards);
        if (meant.empty()) continue;
        if (is_upper(word.front()) && is_lower(meant.front()))
            meant.front() = static_cast<char>(meant.front() - 'a' + 'A');
        const auto at = static_cast<std::size_t>(word.data() - query.text.data());
        corrected += query.text.substr(copied, at - copied) + meant;
        copied = at + word.size();
    }
    return corrected.empty() ? "" : corrected + query.text.substr(copied);
}

}  // namespace priorfix
