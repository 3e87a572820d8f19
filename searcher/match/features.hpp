#pragma once

#include <optional>
#include <vector>

#include "searcher/match/candidates.hpp"
#include "searcher/match/model.hpp"
#include "searcher/results/result.hpp"
#include "searcher/verdict/verdict.hpp"

namespace priorfix {

/// How one candidate compares with the paste.
struct Evidence {
    Features features;
    verdict::Comparison comparison;
    Confidence confidence = Confidence::weak;
    std::optional<std::size_t> best_error;  ///< Which of the thread's errors is most like the paste's.
};

/// One for each candidate. Text features are relative to the best candidate, so they are compared together.
[[nodiscard]] std::vector<Evidence> weigh_evidence(const Clues& clues, const std::vector<Candidate>& candidates);

}  // namespace priorfix
