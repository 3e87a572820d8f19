#include "indexer/analysis/word_counts.hpp"

#include <cmath>

#include "common/store/schema.hpp"
#include "common/text/tokens.hpp"

namespace priorfix {
namespace {

constexpr double bm25_saturation = 1.2;
constexpr double bm25_length_effect = 0.6;
/// Fixed, so that a thread's weights do not depend on what else is indexed.
constexpr double usual_thread_words = 450;
constexpr double part_weight = 0.5;

}  // namespace

void WordCounts::add(std::string_view text, double weight) {
    WordScanner scanner(text);
    for (auto typed = scanner.next(); !typed.empty(); typed = scanner.next()) {
        if (is_noise(typed)) continue;
        counts_[&lexicon_[typed]] += weight;
        ++length_;
    }
}

Impacts WordCounts::impacts() const {
    std::unordered_map<std::string_view, double> by_term(counts_.size() * 2);
    for (const auto& [word, count] : counts_) {
        if (word->noise) continue;
        by_term[word->term] += count;
        for (const auto& part : word->parts) by_term[part] += count * part_weight;
    }
    const double damping =
        bm25_saturation * (1 - bm25_length_effect + bm25_length_effect * length_ / usual_thread_words);
    Impacts impacts;
    impacts.reserve(by_term.size());
    for (const auto& [term, count] : by_term) {
        impacts.emplace_back(term, static_cast<unsigned>(std::ceil(schema::max_impact * count / (count + damping))));
    }
    return impacts;
}

}  // namespace priorfix
