#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/store/index.hpp"

namespace priorfix {

/// The index's vocabulary, over all shards.

/// Calls `visit` with each term that starts with `prefix` and the number of its threads, shard by shard.
void for_each_term(const std::string& prefix, const Shards& shards,
                   const std::function<void(std::string, std::size_t)>& visit);

/// `term`, then the indexed terms that share its stem. The index holds words as they were written, which keeps
/// prefixes and spelling exact, so stems are applied here.
[[nodiscard]] std::vector<std::string> forms_of(const std::string& term, const Shards& shards);

/// The indexed terms that start with `prefix`, the commonest first.
[[nodiscard]] std::vector<std::string> completions_of(const std::string& prefix, const Shards& shards);

}  // namespace priorfix
