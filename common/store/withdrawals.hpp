#pragma once

#include <xapian.h>

#include <map>
#include <optional>
#include <string>

#include "common/store/schema.hpp"

namespace priorfix {

/// When a topic was known to be deleted or private. The index keeps that, so that an older copy cannot bring it back.
struct Withdrawal {
    Timestamp at = 0;
    std::int64_t views = 0;  ///< 0 if unknown.
    Timestamp saved_at = 0;  ///< Of the file that said so; 0 if a live forum did.

    [[nodiscard]] std::string pack() const;
    /// None for empty text.
    [[nodiscard]] static std::optional<Withdrawal> unpack(std::string_view text);
};

/// Where it stands in the metadata.
[[nodiscard]] std::string withdrawal_key(ThreadKey key);

[[nodiscard]] std::map<TopicId, Withdrawal> withdrawals_of(const Xapian::Database& db, ForumId forum);

}  // namespace priorfix
