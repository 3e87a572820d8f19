#pragma once

#include <string>
#include <vector>

#include "common/store/index.hpp"

/// Searching cannot write an index, so it has `priorfix-index upgrade` do that, which reports on standard error.
namespace priorfix::api {

/// The folders of the shards that an earlier version wrote and that this user may write. Throws Error.
[[nodiscard]] std::vector<std::string> shards_to_upgrade(Index& index);

/// Returns when the upgrade has ended. If it has failed, the next search says what to do.
void upgrade_shard(const std::string& folder);

/// Both of these. Throws Error if the index does not open.
void upgrade_outdated_shards(Index& index);

}  // namespace priorfix::api
