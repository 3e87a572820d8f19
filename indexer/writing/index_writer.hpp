#pragma once

#include <xapian.h>

#include <map>
#include <optional>
#include <string>

#include "common/store/shard.hpp"
#include "indexer/writing/folder.hpp"
#include "indexer/writing/merge.hpp"
#include "indexer/writing/segments.hpp"

namespace priorfix {

/// Each thread counts once in a run, however many copies of it came.
struct Tally {
    std::size_t added = 0;
    std::size_t updated = 0;
    std::size_t unchanged = 0;
    std::size_t removed = 0;
};

struct WriterOptions {
    std::string location;
    IndexFolder::IfMissing if_missing = IndexFolder::IfMissing::fail;
    std::size_t jobs = 1;
};

/// Adds, updates and removes threads. Changes become visible in batches, each one atomic; those since the last
/// `commit` are dropped if it is destroyed.
class IndexWriter {
public:
    explicit IndexWriter(const WriterOptions& options);

    [[nodiscard]] Catalog& catalog() { return shard_->catalog; }
    [[nodiscard]] Tally tally() const;

    /// Merges `copy` into the thread that is held, if there is one.
    void add(ForumId forum, Thread copy, Origin origin);
    /// Returns whether it was held.
    bool remove(ThreadKey key);
    void commit();

private:
    enum class Outcome : std::uint8_t { unchanged, updated, added, removed };

    /// Changes that are not written yet. A key without a thread is to be removed.
    struct Batch {
        std::map<ThreadKey, std::optional<Thread>> threads;
        std::size_t bytes = 0;
        void put(ThreadKey key, std::optional<Thread> thread);
    };

    [[nodiscard]] std::filesystem::path create_empty_generation();
    void switch_to(const std::filesystem::path& generation);
    [[nodiscard]] Batch* batch_holding(ThreadKey key);
    [[nodiscard]] bool was_added(ThreadKey key) const;
    void note(ThreadKey key, Outcome outcome);
    void write_full_batches();
    void send_to_segments();

    IndexFolder folder_;
    Xapian::WritableDatabase db_;
    std::optional<Shard> shard_;
    Segments segments_;
    Batch new_threads_;
    Batch changes_;
    std::size_t new_since_merge_ = 0;
    std::map<ThreadKey, Outcome> outcomes_;
    Lexicon lexicon_;
};

}  // namespace priorfix
