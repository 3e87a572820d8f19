#pragma once

#include <string>
#include <vector>

#include "common/store/index.hpp"
#include "searcher/understanding/query_tokens.hpp"

namespace priorfix::keyword {

/// A note for each filter that is written as on other sites (`is:solved`) or with a space, and so is searched as text.
[[nodiscard]] std::vector<std::string> filter_hints(const std::vector<understanding::QueryToken>& tokens,
                                                    const Shards& shards);

}  // namespace priorfix::keyword
