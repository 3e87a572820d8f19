#pragma once

#include <cstdint>

#include "common/thread/thread.hpp"

namespace priorfix {

enum class Origin {
    saved,  ///< From a file, which may be any age.
    live,   ///< Just fetched from the forum, so older only if it lacks an edit.
};

/// The one rule for updates. Posts merge by id: the later `updated_at` wins, and on a tie the later read. A post goes
/// only when it is withdrawn, or when a copy that is not older has a `stream` that lacks it.
[[nodiscard]] Thread merge_threads(const Thread& held, const Thread& incoming, Origin origin);

/// Equal for threads that differ only in when they were read.
[[nodiscard]] std::uint64_t fingerprint_of(const Thread& thread);

}  // namespace priorfix
