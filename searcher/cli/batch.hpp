#pragma once

#include <string>

#include "searcher/match/matcher.hpp"

namespace priorfix {

/// Answers each line of JSON Lines `{"id", "paste"}` with one line, in order and at once. Returns the exit status.
int answer_batch(const std::string& path, Index& index, const MatchOptions& options);

}  // namespace priorfix
