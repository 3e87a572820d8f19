#include "searcher/features/meaning_similarity.hpp"

#include <algorithm>
#include <cmath>

namespace priorfix::features {
namespace {

retrieval::Cosines estimated_cosines(const retrieval::Candidates& candidates, const std::vector<Evidence>& evidence,
                                     std::size_t lacking) {
    constexpr double reach = 0.1;
    retrieval::Cosines sum;
    double total = 0;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (!candidates[i].meaning) continue;
        const double weight = std::exp(
            -std::abs(evidence[i].features[Feature::words] - evidence[lacking].features[Feature::words]) / reach);
        sum.to_query += weight * candidates[i].meaning->to_query;
        sum.to_candidates += weight * candidates[i].meaning->to_candidates;
        total += weight;
    }
    return {sum.to_query / total, sum.to_query / total, sum.to_candidates / total};
}

}  // namespace

bool has_meaning(const retrieval::Candidates& candidates) {
    return std::ranges::any_of(candidates, [](const retrieval::Candidate& one) { return one.meaning.has_value(); });
}

void compare_meaning(const retrieval::Candidates& candidates, std::vector<Evidence>& evidence) {
    // Cosines lie close together, and the fit wants features that spread alike.
    constexpr double spread = 4;
    if (!has_meaning(candidates)) return;
    std::vector<retrieval::Cosines> all;
    for (std::size_t i = 0; i < candidates.size(); ++i)
        all.push_back(candidates[i].meaning ? *candidates[i].meaning : estimated_cosines(candidates, evidence, i));
    const auto nearest = std::ranges::max(all, {}, &retrieval::Cosines::to_query);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        auto& features = evidence[i].features;
        features[Feature::meaning] = 1 + spread * (all[i].to_query - nearest.to_query);
        features[Feature::referrer_meaning] = spread * (all[i].with_referrers - all[i].to_query);
        features[Feature::commonplace] = spread * (all[i].to_candidates - nearest.to_candidates);
    }
}

}  // namespace priorfix::features
