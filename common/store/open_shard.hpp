#pragma once

#include <string>

#include "common/store/location.hpp"
#include "common/store/shard.hpp"

namespace priorfix {

/// The current generation of a folder, without a look at its metadata. Throws Error if there is none.
[[nodiscard]] Xapian::Database open_database(const std::string& folder);

/// Opens the index in a folder. Throws Error if there is none.
[[nodiscard]] Shard open_shard(const std::string& folder);

/// The same for any shard. A remote one that cannot be reached is named in the Error.
[[nodiscard]] Shard open_shard(const Location& location);

/// For a shard that fails while it is being read.
[[noreturn]] void throw_unreachable(const std::string& shard, const Xapian::Error& error);

}  // namespace priorfix
