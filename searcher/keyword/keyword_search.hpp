#pragma once

#include <string_view>

#include "common/store/index.hpp"
#include "searcher/results/result.hpp"

namespace priorfix {

struct SearchOptions {
    std::size_t limit = 10;
};

/// Finds the threads that hold every word of `query`. Throws Error.
[[nodiscard]] SearchReply search_keywords(Index& index, std::string_view query, const SearchOptions& options);

}  // namespace priorfix
