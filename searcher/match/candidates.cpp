#include "searcher/match/candidates.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "searcher/match/id_table.hpp"
#include "searcher/match/probes.hpp"

namespace priorfix {
namespace {

constexpr std::array<std::size_t, signal_count> pool_sizes{30, 20, 30, 30, 70};

struct Hit {
    DocumentRef document;
    Scores scores{};
};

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
        const auto last = hits.begin() + static_cast<std::ptrdiff_t>(std::min(hits.size(), size));
        std::ranges::partial_sort(hits, last, [&](const Hit& a, const Hit& b) {
            return std::tie(a.scores[signal], a.scores[by_all], b.document) >
                   std::tie(b.scores[signal], b.scores[by_all], a.document);
        });
        for (auto hit = hits.begin(); hit != last && hit->scores[signal] > 0; ++hit)
            pool.emplace(hit->document, hit->scores);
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
