#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "common/store/index.hpp"

/// Searching cannot write an index, so it has `priorfix-index upgrade` do that, which reports on standard error.
namespace priorfix::api {

/// The folders of the shards that an earlier version wrote and that are this user's. Throws Error.
[[nodiscard]] std::vector<std::string> shards_to_upgrade(Index& index);

/// Returns when the upgrade has ended. If it has failed, the next search says what to do. `patience` is for a
/// writer that holds the index and is not upgrading it.
void upgrade_shard(const std::string& folder, std::chrono::seconds patience);

/// Both of these. Throws Error if the index does not open.
void upgrade_outdated_shards(Index& index, std::chrono::seconds patience = std::chrono::seconds(30));

}  // namespace priorfix::api
