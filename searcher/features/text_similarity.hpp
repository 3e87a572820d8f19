#pragma once

#include <vector>

#include "searcher/understanding/query.hpp"

namespace priorfix::features {

/// A candidate's title and text in the paste's own vocabulary.
struct TranslatedThread {
    understanding::Wording title;
    understanding::Wording text;
};

/// How much of the whole paste a thread holds, as sums of idfs.
struct TextOverlap {
    double pairs = 0;
    double title_words = 0;
};

/// One overlap for each thread. Pairs of ordinary text are not in the index, so their idf is estimated from how
/// often they go with their rarer word among these threads.
[[nodiscard]] std::vector<TextOverlap> compare_texts(const understanding::Query& query,
                                                     const std::vector<TranslatedThread>& threads);

}  // namespace priorfix::features
