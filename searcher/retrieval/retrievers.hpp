#pragma once

#include "searcher/retrieval/candidate.hpp"
#include "searcher/retrieval/filters.hpp"
#include "searcher/retrieval/meaning.hpp"
#include "searcher/understanding/query.hpp"

namespace priorfix::retrieval {

/// The threads worth ranking, from every retriever. At least `wanted` of them, if that many pass the filters and share
/// a term with the query. `meaning` may be null.
[[nodiscard]] Candidates find_candidates(const understanding::Query& query, const Shards& shards,
                                         const Filters& filters, std::size_t wanted, Meaning* meaning = nullptr);

}  // namespace priorfix::retrieval
