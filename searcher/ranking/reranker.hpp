#pragma once

#include <vector>

#include "searcher/features/extractor.hpp"

namespace priorfix::ranking {

struct RankedCandidate {
    const retrieval::Candidate* candidate = nullptr;
    features::Evidence evidence;
    double score = 0;  ///< From 0 to 1.
    const LinearModel* model = nullptr;

    /// From its features.
    void update_score();
    [[nodiscard]] std::vector<Contribution> explain() const { return model->explain(evidence.features.values); }
};

/// Scores the candidates with the weights for the query's kind. The best comes first, and of equals the newest.
/// The result points into `query` and `candidates`.
[[nodiscard]] std::vector<RankedCandidate> rerank(const understanding::Query& query,
                                                  const retrieval::Candidates& candidates);

}  // namespace priorfix::ranking
