#pragma once

#include <string>

#include "searcher/keyword/keyword_query.hpp"

namespace priorfix::keyword {

/// The query with each misspelt word replaced by the indexed word that was likely meant; empty if there is none.
[[nodiscard]] std::string did_you_mean(const KeywordQuery& query, const Shards& shards);

}  // namespace priorfix::keyword
