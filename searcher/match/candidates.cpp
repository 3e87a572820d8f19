#include "searcher/match/candidates.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <memory>

#include "searcher/match/scorer.hpp"

namespace priorfix {
namespace {

constexpr std::array<std::size_t, signal_count> pool_sizes{30, 20, 30, 30, 70};

/// Of equals the newer topic stays, so the choice depends neither on the order of indexing nor on the shards.
void keep_best(std::vector<RankedThread>& threads, std::size_t count, const Shards& shards) {
    if (threads.size() <= count) return;
    // Values are read fastest in the order of their documents.
    std::ranges::sort(threads, [](const RankedThread& a, const RankedThread& b) {
        return a.rank != b.rank ? a.rank > b.rank : a.document < b.document;
    });
    if (const auto border = threads[count - 1].rank; border == threads[count].rank) {
        const auto first = std::ranges::find(threads, border, &RankedThread::rank);
        auto last = first;
        for (; last != threads.end() && last->rank == border; ++last) {
            if (!last->key)
                last->key =
                    schema::key_ending(shards[last->document.shard].value(last->document.id, schema::slot::key));
        }
        std::stable_sort(first, last,
                         [](const RankedThread& a, const RankedThread& b) { return a.key->topic > b.key->topic; });
    }
    threads.resize(count);
}

void add_candidates(const Shard& shard, const Scorer& scorer, const std::vector<RankedThread>& threads,
                    std::vector<Candidate>& candidates) {
    std::vector<ThreadKey> known_keys;
    for (const auto& thread : threads) {
        if (thread.key) known_keys.push_back(*thread.key);
    }
    shard.prefetch(schema::slot::profile, known_keys);
    const auto scores = scorer.word_scores(threads);
    for (std::size_t i = 0; i < threads.size(); ++i) {
        auto profile = Profile::unpack(shard.value(threads[i].document.id, schema::slot::profile));
        const auto& forum = shard.catalog.at(profile.key.forum);
        candidates.push_back({threads[i].document, forum.name, std::move(profile), static_cast<double>(scores[i].words),
                              static_cast<double>(scores[i].message_words)});
    }
}

}  // namespace

std::vector<Candidate> find_candidates(const Clues& clues, const Shards& shards, const Filters& filters,
                                       std::size_t wanted) {
    const auto probes = plan_probes(clues);
    const bool can_tally = !filters.narrows() && count_postings(probes) <= max_tallied_postings;
    std::vector<std::unique_ptr<Scorer>> scorers;
    for (std::size_t shard = 0; shard < shards.size(); ++shard) {
        scorers.push_back(can_tally && !shards[shard].remote ? tally_postings(shards, shard, probes)
                                                             : score_by_queries(shards, shard, probes, filters));
    }

    std::map<DocumentRef, RankedThread> pool;
    for (const auto signal : {by_message, by_frames, by_words, by_message_words, by_all}) {
        const auto size = std::max(pool_sizes.at(signal), signal == by_all ? wanted : 0);
        std::vector<RankedThread> best;
        for (const auto& scorer : scorers) std::ranges::move(scorer->best(signal, size), std::back_inserter(best));
        keep_best(best, size, shards);
        for (const auto& thread : best) pool.emplace(thread.document, thread);
    }

    std::vector<std::vector<RankedThread>> by_shard(shards.size());
    for (const auto& [document, thread] : pool) by_shard[document.shard].push_back(thread);
    std::vector<Candidate> candidates;
    candidates.reserve(pool.size());
    for (std::size_t shard = 0; shard < shards.size(); ++shard) {
        if (!by_shard[shard].empty()) add_candidates(shards[shard], *scorers[shard], by_shard[shard], candidates);
    }
    return candidates;
}

}  // namespace priorfix
