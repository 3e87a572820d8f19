#pragma once

#include <vector>

#include "searcher/features/extractor.hpp"
#include "searcher/features/text_similarity.hpp"

namespace priorfix::features {

/// Sets the features that say where each thread has the words of the query's headline: BM25 for each field, and pairs
/// that stand close together.
void compare_headline(const understanding::Query& query, const retrieval::Candidates& candidates,
                      const std::vector<TranslatedThread>& threads, std::vector<Evidence>& evidence);

}  // namespace priorfix::features
