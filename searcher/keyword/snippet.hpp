#pragma once

#include "searcher/keyword/reading.hpp"
#include "searcher/results/result.hpp"

namespace priorfix {

/// All of a passage, with the query's words marked.
[[nodiscard]] MarkedText mark_words(const Passage& passage);

/// About two lines of it, around the most words of the query.
[[nodiscard]] MarkedText make_snippet(const Passage& passage);

}  // namespace priorfix
