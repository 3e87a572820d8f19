#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/store/index.hpp"
#include "searcher/results/result.hpp"

namespace priorfix::api {

struct SearchOptions {
    std::size_t limit = 10;
    std::size_t offset = 0;
    std::string filter;                  ///< Holds as well, whatever the query says.
    std::function<bool()> is_abandoned;  ///< Stops the search once it gives true. May be empty.
    bool explain = false;
    bool with_closest = false;
};

/// Finds the threads that match `query`; see docs/search.md. Throws Error.
[[nodiscard]] results::SearchReply search_keywords(Index& index, std::string_view query, const SearchOptions& options);

}  // namespace priorfix::api
