#pragma once

#include <vector>

#include "searcher/keyword/hits.hpp"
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
    void gather(std::size_t count, std::vector<KeywordHit>& kept) const;
    [[nodiscard]] Thread thread_of(const KeywordHit& hit) const;
    /// Reads the thread if the index cannot tell whether it matches.
    bool confirm(KeywordHit& hit) const;
    void rerank_first(std::size_t count, std::vector<KeywordHit>& hits) const;

    const KeywordQuery& query_;
    const Shards& shards_;
    bool explain_;
};

}  // namespace priorfix::keyword
