#pragma once

#include <string>

#include "searcher/keyword/keyword_query.hpp"

namespace priorfix {

/// The query with each misspelt word replaced by the indexed word that was likely meant; empty if there is none.
/// It reads the index's own vocabulary, since Xapian's spelling table is slow to write.
[[nodiscard]] std::string correct_spelling(const KeywordQuery& query, const Shards& shards);

}  // namespace priorfix
