#pragma once

#include <vector>

#include "searcher/features/extractor.hpp"

namespace priorfix::features {

/// Sets the features that a thread gains from the good matches around it: through links, and through titles that name
/// the problem in the same words as theirs. REQUIRES: the features of each thread's own text are set.
void compare_with_other_matches(const retrieval::Candidates& candidates, std::vector<Evidence>& evidence);

}  // namespace priorfix::features
