#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/model/linear_model.hpp"
#include "searcher/keyword/keyword_query.hpp"
#include "searcher/results/answer.hpp"

namespace priorfix::keyword {

/// A thread that the index offers for a query.
struct KeywordHit {
    DocumentRef document;
    double score = 0;  ///< From 0 to 1.
    std::string sort_key;
    double as_typed = 0;  ///< The share of the query that is code, and is there to the letter.
    std::vector<Contribution> explanation;
    std::shared_ptr<const results::StoredThread> stored;  ///< If it was read already.
};

enum class Wanted { every_clause, any_clause };

/// The first `count` candidates in the query's order; for `any_clause`, the best ones.
[[nodiscard]] std::vector<KeywordHit> find_hits(const KeywordQuery& query, Wanted wanted, const Shards& shards,
                                                std::size_t count);

/// For each hit, the clauses that the index offers it for.
[[nodiscard]] std::vector<HeldClauses> clauses_offered(const KeywordQuery& query, const std::vector<KeywordHit>& hits,
                                                       const Shards& shards);

}  // namespace priorfix::keyword
