#pragma once

#include <xapian.h>

#include "common/analysis/wording.hpp"
#include "common/store/schema.hpp"

namespace priorfix {

/// Analyses a thread into its document; see common/store/schema.hpp. Thread-safe with one lexicon for each thread.
[[nodiscard]] Xapian::Document make_document(ForumId forum, const Thread& thread, Lexicon& lexicon);

}  // namespace priorfix
