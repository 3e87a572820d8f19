#pragma once

#include "common/store/withdrawals.hpp"
#include "common/thread/thread.hpp"

/// What the content of two copies of a thread shows about which was saved later.
namespace priorfix {

enum class Origin {
    saved,              ///< From a file, which may be any age.
    saved_before_sync,  ///< The same, but the file is from before a sync read the thread.
    live,               ///< Just fetched from the forum.
};

enum class Age { older, unknown, newer };

/// Whether it lists every post that the thread had. It need not hold them all. A reader that meets a fault gives no
/// list.
[[nodiscard]] bool is_whole(const Thread& copy);

/// Whether a post of this thread has its id only because the file, such as a saved page, gave none.
[[nodiscard]] bool is_made_up(PostId id, const Thread& thread);

/// The last post or edit that it shows. It cannot have been saved before that.
[[nodiscard]] Timestamp latest_change(const Thread& copy);

/// The time up to which its list of posts is complete. REQUIRES: it is whole.
[[nodiscard]] Timestamp listing_time(const Thread& copy);

/// The age of `incoming` beside `held`. Views only grow, so the copy with more is newer, unless the other has a later
/// edit. Without views, the copy with the later post or edit is.
[[nodiscard]] Age age_of(const Thread& incoming, const Thread& held, Origin origin);

/// The age of a public copy beside the topic's withdrawal.
[[nodiscard]] Age age_of(const Thread& copy, Withdrawal withdrawal);

}  // namespace priorfix
