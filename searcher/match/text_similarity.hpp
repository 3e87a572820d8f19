#pragma once

#include <vector>

#include "searcher/match/candidates.hpp"

namespace priorfix {

/// A candidate's title and text in the paste's own vocabulary.
struct TranslatedThread {
    Wording title;
    Wording text;
};

/// How much of the whole paste a thread holds, as sums of rarities.
struct TextOverlap {
    double pairs = 0;
    double title_words = 0;
};

/// One overlap for each thread. Pairs of ordinary text are not in the index, so their rarity is estimated from how
/// often they go with their rarer word among these threads.
[[nodiscard]] std::vector<TextOverlap> compare_texts(const Clues& clues, const std::vector<TranslatedThread>& threads);

}  // namespace priorfix
