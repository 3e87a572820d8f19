#pragma once

#include <optional>
#include <vector>

#include "common/store/shard.hpp"
#include "searcher/results/result.hpp"

namespace priorfix {

/// A thread as the index holds it. REQUIRES: the shard has the current analysis.
struct StoredThread {
    StoredThread(const Shard& shard, Xapian::docid id);

    const Forum* forum;
    Thread thread;
    Digest digest;
};

/// The post to show as a thread's fix: its accepted answer, the accepted answer of the thread it points to, or the
/// reply that likely helped.
[[nodiscard]] std::optional<Answer> choose_answer(const std::vector<Shard>& shards, const StoredThread& stored);

/// Everything of a result that does not depend on the query.
[[nodiscard]] Result describe_thread(const std::vector<Shard>& shards, const StoredThread& stored);

}  // namespace priorfix
