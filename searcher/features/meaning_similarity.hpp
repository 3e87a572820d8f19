#pragma once

#include "searcher/features/extractor.hpp"

namespace priorfix::features {

[[nodiscard]] bool has_meaning(const retrieval::Candidates& candidates);

/// A candidate without a vector is taken to be as near as those whose words match about as well.
void compare_meaning(const retrieval::Candidates& candidates, std::vector<Evidence>& evidence);

}  // namespace priorfix::features
