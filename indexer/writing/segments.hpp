#pragma once

#include <deque>
#include <filesystem>
#include <future>
#include <optional>
#include <vector>

#include "common/limits.hpp"
#include "common/store/record.hpp"
#include "indexer/writing/folder.hpp"

namespace priorfix {

/// Xapian needs about ten times this in memory to write a batch.
constexpr std::size_t batch_bytes = 4 * limits::mebibyte;
constexpr std::size_t batch_bytes_per_thread = 512;

[[nodiscard]] inline std::size_t weight_in_batch(const Thread& thread) {
    return batch_bytes_per_thread + thread.cooked_bytes();
}

/// Indexes many new threads on all cores. Xapian has one writer for each database and slows down as that grows, so each
/// batch becomes a small database of its own, and these are merged at the end. Nothing is visible until then.
class Segments {
public:
    Segments(IndexFolder& folder, std::size_t jobs) : folder_(folder), lexicons_(jobs) {}

    [[nodiscard]] bool empty() const { return paths_.empty(); }

    /// Returns once a core has started on the batch. REQUIRES: no key is in the index or in an earlier batch.
    void add(std::vector<Record> batch);

    /// The thread as an earlier batch had it.
    [[nodiscard]] std::optional<Thread> find(ThreadKey key);

    /// Writes `base` and all batches, compacted, into a new generation, and returns its path. The metadata is `base`'s.
    [[nodiscard]] std::filesystem::path merge_with(const std::filesystem::path& base);

private:
    void wait_until_running(std::size_t count);
    std::filesystem::path merge(const std::vector<std::filesystem::path>& parts);

    IndexFolder& folder_;
    std::vector<Lexicon> lexicons_;
    std::vector<std::filesystem::path> paths_;
    std::size_t merged_paths_ = 0;  ///< How many of `paths_` hold several batches already.
    std::size_t batches_ = 0;
    std::deque<std::future<void>> running_;  // Last, so that it waits for its tasks before the rest goes.
};

}  // namespace priorfix
