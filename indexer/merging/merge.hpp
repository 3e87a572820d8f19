#pragma once

#include <cstdint>

#include "common/thread/thread.hpp"
#include "indexer/merging/copy_age.hpp"

namespace priorfix {

/// The one rule for updates, for every source. docs/input.md states it for users.
///
///  1. Any copy adds the posts that it has. Of two versions of a post, the later edit stays.
///  2. Only a whole copy removes anything, and only what it is known to be newer than: a post that it does not list, an
///     accepted mark, a tag.
///  3. What a copy leaves blank is taken from the other. Only the live forum is believed when it leaves a value out.
///  4. A whole copy that is not older brings back every post that it lists.
[[nodiscard]] Thread merge_threads(const Thread& held, const Thread& incoming, Origin origin);

/// Equal for threads that differ only in when they were read.
[[nodiscard]] std::uint64_t fingerprint_of(const Thread& thread);

}  // namespace priorfix
