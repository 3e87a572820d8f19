#pragma once

#include "searcher/features/extractor.hpp"
#include "searcher/results/answer.hpp"

namespace priorfix::results {

/// Where a thread has the paste's error, in its own words.
[[nodiscard]] Matched describe_match(const StoredThread& stored, const Profile& profile,
                                     const features::Evidence& evidence, const understanding::Query& query);

}  // namespace priorfix::results
