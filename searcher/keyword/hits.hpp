#pragma once

#include <string>
#include <vector>

#include "common/model/linear_model.hpp"
#include "searcher/keyword/keyword_query.hpp"

namespace priorfix::keyword {

/// A thread that the index offers for a query.
struct KeywordHit {
    DocumentRef document;
    double score = 0;  ///< From 0 to 1.
    std::string sort_key;
    double as_typed = 0;  ///< See `Candidate`.
    std::vector<Contribution> explanation;
};

enum class Wanted { every_clause, any_clause };

/// The first `count` candidates in the query's order; for `any_clause`, the best ones.
[[nodiscard]] std::vector<KeywordHit> find_hits(const KeywordQuery& query, Wanted wanted, const Shards& shards,
                                                std::size_t count);

}  // namespace priorfix::keyword
