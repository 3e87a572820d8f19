#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "common/store/index.hpp"
#include "searcher/match/probes.hpp"
#include "searcher/query/filters.hpp"

namespace priorfix {

/// Two scores in one number, which sorts by the first and then by the second. A double holds it exactly.
using Rank = std::uint64_t;
constexpr unsigned score_bits = 26;

[[nodiscard]] constexpr Rank rank_of(Score first, Score second) {
    return (Rank{first} << score_bits) + second;
}

struct RankedThread {
    Rank rank = 0;  ///< By one signal, then by all.
    DocumentRef document;
    std::optional<ThreadKey> key;  ///< It decides ties, and is only read for one.
};

struct WordScores {
    Score words = 0;
    Score message_words = 0;
};

/// Scores the threads of one shard by the probes. Both kinds give the same results.
class Scorer {
public:
    virtual ~Scorer() = default;

    /// The best `count` threads that score by `signal`, in any order, and perhaps more that tie with the last.
    [[nodiscard]] virtual std::vector<RankedThread> best(Signal signal, std::size_t count) const = 0;

    /// One for each of `threads`, which `best` gave.
    [[nodiscard]] virtual std::vector<WordScores> word_scores(const std::vector<RankedThread>& threads) const = 0;
};

constexpr std::size_t max_tallied_postings = 0xFFFF;

/// Reads every posting once, for all signals. REQUIRES: the probes have at most `max_tallied_postings` in all.
[[nodiscard]] std::unique_ptr<Scorer> tally_postings(const Shards& shards, std::size_t shard,
                                                     const std::vector<Probe>& probes);

/// Runs a Xapian query for each signal. That is slower, but it runs where the shard is, knows filters, and needs no
/// memory for postings.
[[nodiscard]] std::unique_ptr<Scorer> score_by_queries(const Shards& shards, std::size_t shard,
                                                       const std::vector<Probe>& probes, const Filters& filters);

}  // namespace priorfix
