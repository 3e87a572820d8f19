#pragma once

#include "searcher/keyword/thread_scan.hpp"
#include "searcher/results/result.hpp"

namespace priorfix::keyword {

/// All of a passage, with the query's words marked.
[[nodiscard]] results::MarkedText mark_words(const Passage& passage);

/// About two lines of it, around the most words of the query.
[[nodiscard]] results::MarkedText make_snippet(const Passage& passage);

}  // namespace priorfix::keyword
