#pragma once

#include "searcher/keyword/keyword_query.hpp"

namespace priorfix::keyword {

/// Whether a glance at a thread's raw HTML already shows that it lacks a phrase of the query. That takes a fraction of
/// the time of a `ThreadScan`, and most threads with a phrase's words lack the phrase.
[[nodiscard]] bool plainly_lacks_a_clause(const Thread& thread, const KeywordQuery& query);

}  // namespace priorfix::keyword
