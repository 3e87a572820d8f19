#include "searcher/match/candidates.hpp"

#include <array>
#include <map>

#include "searcher/match/id_table.hpp"
#include "searcher/match/knob.hpp"

namespace priorfix {
namespace {

enum Signal : std::size_t { by_message, by_frames, by_words, by_all, signal_count };
using Scores = std::array<float, signal_count>;

struct Probe {
    const Clue* clue = nullptr;
    Signal signal = by_words;
    double weight = 0;
};

/// Reads the rarest clues first, up to a number of postings, so that the time does not grow with the index.
void choose_probes(std::vector<Probe> offered, std::size_t budget, std::vector<Probe>& chosen) {
    std::erase_if(offered, [](const Probe& probe) { return probe.clue->threads == 0; });
    std::ranges::stable_sort(offered, {},
                             [](const Probe& probe) { return std::tie(probe.clue->threads, probe.clue->term); });
    std::size_t spent = 0;
    for (const auto& probe : offered) {
        if (spent > 0 && chosen.back().clue->term == probe.clue->term) continue;
        if (spent > 0 && spent + probe.clue->threads > budget) break;
        spent += probe.clue->threads;
        chosen.push_back(probe);
    }
}

std::vector<Probe> plan_probes(const Clues& clues) {
    std::vector<Probe> message;
    std::vector<Probe> frames;
    std::vector<Probe> words;
    std::vector<double> word_weights(clues.words.size(), 1);
    for (const auto& error : clues.errors) {
        message.push_back({&error.signature, by_message, 2 * error.weight * error.signature.rarity});
        for (const auto& pair : error.pairs)
            message.push_back({&pair, by_message, error.weight * pair.rarity * pair.rarity});
        double depth = 1;
        for (const auto& frame : error.frames) {
            frames.push_back({&frame, by_frames, frame.rarity * frame.rarity / std::sqrt(depth)});
            depth += frame.rarity;
        }
        for (const auto word : error.words)
            word_weights[word] = std::max(word_weights[word], 1 + error.weight * knob("msgw", 1));
    }
    for (std::size_t i = 1; i < clues.words.size(); ++i) {
        words.push_back({&clues.words[i], by_words, word_weights[i] * clues.words[i].rarity / schema::max_impact});
    }
    std::vector<Probe> probes;
    choose_probes(std::move(message), knob("bm", 4000), probes);
    choose_probes(std::move(frames), knob("bf", 3000), probes);
    choose_probes(std::move(words), knob("bw", 16000), probes);
    return probes;
}

struct Hit {
    DocumentRef document;
    Scores scores{};
};

void collect_hits(const Shards& shards, std::size_t shard, const std::vector<Probe>& probes, std::vector<Hit>& hits) {
    const auto& db = shards[shard].db;
    std::size_t postings = 0;
    for (const auto& probe : probes) postings += probe.clue->threads;
    const std::size_t capacity = std::min<std::size_t>(postings, db.get_doccount());
    const auto first_hit = hits.size();
    IdTable<std::uint32_t> hit_number(capacity);
    for (const auto& probe : probes) {
        const auto weight = static_cast<float>(probe.weight);
        const auto end = db.postlist_end(probe.clue->term);
        for (auto posting = db.postlist_begin(probe.clue->term); posting != end; ++posting) {
            auto& number = hit_number[*posting];
            if (number == 0) {
                hits.push_back({{shard, *posting}});
                number = static_cast<std::uint32_t>(hits.size() - first_hit);
            }
            hits[first_hit + number - 1].scores[probe.signal] +=
                probe.signal == by_words ? weight * static_cast<float>(posting.get_wdf()) : weight;
        }
    }
}

}  // namespace

std::vector<Candidate> find_candidates(const Clues& clues, const Shards& shards, std::size_t wanted) {
    const auto probes = plan_probes(clues);
    std::vector<Hit> hits;
    for (std::size_t shard = 0; shard < shards.size(); ++shard) collect_hits(shards, shard, probes, hits);
    for (auto& hit : hits)
        hit.scores[by_all] =
            hit.scores[by_message] * knob("am", 1) + hit.scores[by_frames] * knob("af", 1) + hit.scores[by_words];

    const std::array<std::size_t, signal_count> pool_sizes{(std::size_t)knob("pm", 30), (std::size_t)knob("pf", 20),
                                                           (std::size_t)knob("pw", 30),
                                                           std::max(wanted, (std::size_t)knob("pa", 70))};
    std::map<DocumentRef, double> pool;
    for (std::size_t signal = 0; signal < signal_count; ++signal) {
        const auto last = hits.begin() + static_cast<std::ptrdiff_t>(std::min(hits.size(), pool_sizes.at(signal)));
        std::ranges::partial_sort(hits, last, [&](const Hit& a, const Hit& b) {
            return std::tie(a.scores[signal], a.scores[by_all], b.document) >
                   std::tie(b.scores[signal], b.scores[by_all], a.document);
        });
        for (auto hit = hits.begin(); hit != last && hit->scores[signal] > 0; ++hit)
            pool.emplace(hit->document, hit->scores[by_words]);
    }

    std::vector<Candidate> candidates;
    candidates.reserve(pool.size());
    for (const auto& [document, score] : pool) {
        candidates.push_back(
            {document, Profile::unpack(shards[document.shard].document(document.id).get_value(schema::slot::profile)),
             score});
    }
    return candidates;
}

}  // namespace priorfix
