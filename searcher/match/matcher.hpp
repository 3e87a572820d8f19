#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/store/index.hpp"
#include "searcher/paste.hpp"
#include "searcher/results/result.hpp"

namespace priorfix {

struct MatchOptions {
    std::size_t limit = 5;
    std::size_t nearest = 3;  ///< How many weak threads to name when there is nothing better.
    bool include_weak = false;
    bool explain = false;
    std::string filter;                  ///< In the syntax of a search.
    std::function<bool()> is_abandoned;  ///< Stops the search once it gives true. May be empty.
};

/// Finds the threads that hold the error in `paste`, best first, with their answers. Throws Error.
[[nodiscard]] MatchReply match_paste(Index& index, const Paste& paste, const MatchOptions& options);

}  // namespace priorfix
