#pragma once

#include "searcher/match/features.hpp"
#include "searcher/results/answer.hpp"

namespace priorfix {

/// Where a thread has the paste's error, in its own words.
[[nodiscard]] Matched describe_match(const StoredThread& stored, const Profile& profile, const Evidence& evidence,
                                     const Clues& clues);

}  // namespace priorfix
