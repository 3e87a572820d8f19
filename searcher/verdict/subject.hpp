#pragma once

#include <vector>

#include "searcher/ranking/reranker.hpp"

namespace priorfix::verdict {

/// For a text in words: marks the threads as `similar` that are about its subject, whatever their errors. If even the
/// best ones have little of its first line, it resembles nothing in the index, and none is marked.
void mark_related(const understanding::Query& query, std::vector<ranking::RankedCandidate>& ranked);

}  // namespace priorfix::verdict
