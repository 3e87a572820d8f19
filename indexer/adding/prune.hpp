#pragma once

#include <vector>

#include "common/store/sources.hpp"
#include "indexer/adding/add_files.hpp"

namespace priorfix {

/// Removes the threads that this run did not come across from the forums that it added to, and forgets those forums'
/// other files, which would bring them back. REQUIRES: every source was read to its end without a failure.
void prune_forums(const std::vector<SourceOutcome>& outcomes, IndexWriter& writer, Sources& remembered);

}  // namespace priorfix
