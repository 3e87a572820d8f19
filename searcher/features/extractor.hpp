#pragma once

#include <optional>
#include <vector>

#include <algorithm>
#include "searcher/features/feature.hpp"
#include "searcher/retrieval/candidate.hpp"
#include "searcher/verdict/verdict.hpp"

namespace priorfix::features {

/// How one candidate compares with the query.
struct Evidence {
    Features features;
    verdict::Comparison comparison;
    std::optional<std::size_t> best_error;  ///< Which of the thread's errors is most like the query's.
    results::Confidence confidence = results::Confidence::weak;  ///< That it has the query's error.
    double subject_share = 0;  ///< How much of the headline it has, or one of its referrers has, from 0 to 1.
    bool is_related = false;   ///< It is about the subject of a text in words.

    [[nodiscard]] results::Confidence shown_confidence() const {
        return is_related ? std::min(confidence, results::Confidence::similar) : confidence;
    }
};

/// One for each candidate. Some features are relative to the best candidate, so they are compared together.
/// No feature depends on a weight of the ranking model.
[[nodiscard]] std::vector<Evidence> extract_features(const understanding::Query& query,
                                                     const retrieval::Candidates& candidates);

}  // namespace priorfix::features
