#pragma once

#include <memory>
#include <set>
#include <vector>

#include "searcher/keyword/hits.hpp"
#include "searcher/keyword/thread_scan.hpp"
#include "searcher/results/answer.hpp"

namespace priorfix::keyword {

struct Matches {
    std::vector<KeywordHit> hits;
    bool is_complete = true;
};

/// Retrieves the threads that hold every clause of a query, and has the shared model rank the best of them.
class KeywordSearch {
public:
    KeywordSearch(const KeywordQuery& query, const Shards& shards, bool explain)
        : query_(query), shards_(shards), explain_(explain) {}

    /// The first `count` matches, or more; fewer if the deadline passes.
    [[nodiscard]] Matches matches(std::size_t count) const;
    /// The threads that lack the fewest clauses.
    [[nodiscard]] std::vector<results::Result> nearest() const;
    [[nodiscard]] results::Result present(const KeywordHit& hit) const;
    /// For those from `first` to before `end`.
    [[nodiscard]] results::ThreadBatch batch_of(const std::vector<KeywordHit>& hits, std::size_t first,
                                                std::size_t end) const;

private:
    void keep_matching(std::vector<KeywordHit>& hits, std::size_t count, std::set<DocumentRef>& seen,
                       std::vector<KeywordHit>& kept) const;
    [[nodiscard]] results::Result describe(const KeywordHit& hit, const results::StoredThread& stored,
                                           ThreadScan& scan) const;
    /// Reads the thread if the index cannot tell whether it matches.
    bool confirm(KeywordHit& hit) const;
    [[nodiscard]] std::shared_ptr<const results::StoredThread> stored_thread(const KeywordHit& hit) const;

    const KeywordQuery& query_;
    const Shards& shards_;
    bool explain_;
};

}  // namespace priorfix::keyword
