#pragma once

#include <string>
#include <vector>

#include "searcher/match/clues.hpp"

namespace priorfix {

/// The forums whose name or host spells a folder or an identifier of the paste, as "pytorch" does "torch".
/// None if the index has only one forum.
[[nodiscard]] std::vector<std::string> forums_named_by(const Clues& clues, const Shards& shards);

}  // namespace priorfix
