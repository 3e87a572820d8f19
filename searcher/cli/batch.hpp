#pragma once

#include <string>

#include "searcher/api/match.hpp"

namespace priorfix::cli {

/// Answers each line of JSON Lines `{"id", "paste"}` with one line, in order and at once. Returns the exit status.
int answer_batch(const std::string& path, Index& index, const api::MatchOptions& options);

}  // namespace priorfix::cli
