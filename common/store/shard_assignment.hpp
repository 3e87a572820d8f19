#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/thread/thread.hpp"

namespace priorfix {

/// The part of a source that one shard takes: the topics whose ids hash to `number` of `count`.
struct ShardAssignment {
    std::int64_t number = 1;
    std::int64_t count = 1;

    /// Reads "K/N"; empty text is the whole. Throws Error.
    [[nodiscard]] static ShardAssignment parse(std::string_view text);
    /// Empty for the whole.
    [[nodiscard]] std::string spelled() const;

    /// Shards that were filled by different releases have to agree, so this is part of the format.
    [[nodiscard]] bool holds(TopicId topic) const;
};

}  // namespace priorfix
