#pragma once

#include <string>
#include <vector>

#include "searcher/keyword/keyword_query.hpp"

namespace priorfix {

/// A thread that the index offers for a query.
struct KeywordHit {
    DocumentRef document;
    double score = 0;  ///< Up to `max_index_score`.
    std::string sort_key;
};

constexpr double title_bonus = 0.6;
constexpr double solved_bonus = 0.2;
constexpr double max_index_score = 1 + title_bonus + solved_bonus;

enum class Wanted { every_clause, any_clause };

/// The first `count` candidates in the query's order; for `any_clause`, the best ones.
[[nodiscard]] std::vector<KeywordHit> find_hits(const KeywordQuery& query, Wanted wanted, const Shards& shards,
                                                std::size_t count);

}  // namespace priorfix
