#include "searcher/match/candidates.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "searcher/match/id_table.hpp"
#include "searcher/match/probes.hpp"

namespace priorfix {
namespace {

constexpr std::array<std::size_t, signal_count> pool_sizes{30, 20, 30, 30, 70};

struct Hit {
    DocumentRef document;
    Scores scores{};
    double topic = 0;  ///< Only read to decide a tie.
};

/// Moves the best `count` hits by one signal to the front, and returns their end.
auto choose_best(std::vector<Hit>& hits, std::size_t signal, std::size_t count, const Shards& shards) {
    const auto rank = [&](const Hit& hit) { return std::pair(hit.scores[signal], hit.scores[by_all]); };
    const auto scored =
        std::partition(hits.begin(), hits.end(), [&](const Hit& hit) { return hit.scores[signal] > 0; });
    if (scored - hits.begin() <= static_cast<std::ptrdiff_t>(count)) return scored;
    const auto last = hits.begin() + static_cast<std::ptrdiff_t>(count);
    std::ranges::partial_sort(hits.begin(), last, scored, std::greater(), rank);

    const auto is_borderline = [&, border = rank(*(last - 1))](const Hit& hit) { return rank(hit) == border; };
    const std::span tied(std::find_if(hits.begin(), last, is_borderline), std::partition(last, scored, is_borderline));
    if (tied.data() + tied.size() == &*last) return last;
    std::ranges::sort(tied, {}, &Hit::document);  // Values are read fastest in this order.
    for (auto& hit : tied) {
        hit.topic = Xapian::sortable_unserialise(
            shards[hit.document.shard].document(hit.document.id).get_value(schema::slot::topic));
    }
    std::ranges::stable_sort(tied, std::greater(), &Hit::topic);
    return last;
}

/// By document id.
std::vector<bool> passing_threads(const Shards& shards, std::size_t shard, const Filters& filters) {
    const auto& db = shards[shard].db;
    Xapian::Enquire enquire(db);
    enquire.set_weighting_scheme(Xapian::BoolWeight());
    enquire.set_query(filters.apply(shard, every_thread()));
    std::vector<bool> passes(db.get_lastdocid() + 1);
    for (const auto id : enquire.get_mset(0, db.get_doccount())) passes[id] = true;
    return passes;
}

void collect_hits(const Shards& shards, std::size_t shard, const std::vector<Probe>& probes, std::vector<Hit>& hits) {
    const auto& db = shards[shard].db;
    std::size_t postings = 0;
    for (const auto& probe : probes) postings += probe.clue->threads;
    const auto first_hit = hits.size();
    IdTable<std::uint32_t> hit_number(std::min<std::size_t>(postings, db.get_doccount()));
    for (const auto& probe : probes) {
        const auto end = db.postlist_end(probe.clue->term);
        for (auto posting = db.postlist_begin(probe.clue->term); posting != end; ++posting) {
            auto& number = hit_number[*posting];
            if (number == 0) {
                hits.push_back({{shard, *posting}});
                number = static_cast<std::uint32_t>(hits.size() - first_hit);
            }
            const auto wdf = static_cast<float>(std::max(1U, posting.get_wdf()));
            auto& scores = hits[first_hit + number - 1].scores;
            for (std::size_t signal = 0; signal < signal_count; ++signal) scores[signal] += probe.weights[signal] * wdf;
        }
    }
}

}  // namespace

std::vector<Candidate> find_candidates(const Clues& clues, const Shards& shards, const Filters& filters,
                                       std::size_t wanted) {
    const auto probes = plan_probes(clues);
    std::vector<Hit> hits;
    for (std::size_t shard = 0; shard < shards.size(); ++shard) {
        collect_hits(shards, shard, probes, hits);
        if (!filters.narrows()) continue;
        const auto passes = passing_threads(shards, shard, filters);
        std::erase_if(hits, [&](const Hit& hit) { return hit.document.shard == shard && !passes[hit.document.id]; });
    }

    std::map<DocumentRef, Scores> pool;
    for (std::size_t signal = 0; signal < signal_count; ++signal) {
        const auto size = std::max(pool_sizes.at(signal), signal == by_all ? wanted : 0);
        const auto last = choose_best(hits, signal, size, shards);
        for (auto hit = hits.begin(); hit != last; ++hit) pool.emplace(hit->document, hit->scores);
    }

    std::vector<Candidate> candidates;
    candidates.reserve(pool.size());
    for (const auto& [document, scores] : pool) {
        const auto profile = shards[document.shard].document(document.id).get_value(schema::slot::profile);
        candidates.push_back({document, Profile::unpack(profile), scores[by_words], scores[by_message_words]});
    }
    return candidates;
}

}  // namespace priorfix
