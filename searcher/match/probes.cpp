#include "searcher/match/probes.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "searcher/match/message_similarity.hpp"

namespace priorfix {
namespace {

constexpr std::size_t message_postings = 4000;
constexpr std::size_t frame_postings = 3000;
constexpr std::size_t word_postings = 16000;

/// For the parts of identifiers, and the words of folders and numbers.
constexpr double lesser_word_weight = 0.5;

/// The weights of the longest paste add up to less than 2,000, so its scores fit in `score_bits`.
Score as_score(double weight) {
    constexpr double unit = 1U << 15U;
    return static_cast<Score>(std::ceil(weight * unit));
}

Probe make_probe(const Clue& clue, Signal signal, double weight) {
    Probe probe{&clue};
    probe.weights.at(signal) = probe.weights[by_all] = as_score(weight);
    return probe;
}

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

std::vector<Probe> word_probes(const Clues& clues) {
    std::vector<double> weights(clues.words.size(), 1);
    std::vector<double> message_weights(clues.words.size(), 0);
    for (const auto& error : clues.errors) {
        std::size_t place = 0;
        for (const auto word : error.words) {
            const double earliness = weight_of_place(place++);
            weights[word] = std::max(weights[word], 1 + error.weight);
            message_weights[word] = std::max(message_weights[word], error.weight * error.weight * earliness);
        }
    }
    for (const auto part : clues.parts) weights[part] *= lesser_word_weight;

    std::vector<Probe> probes;
    for (std::size_t i = 1; i < clues.words.size(); ++i) {
        const double unit = clues.words[i].rarity / schema::max_impact;
        probes.push_back(make_probe(clues.words[i], by_words, weights[i] * unit));
        probes.back().weights[by_message_words] = as_score(message_weights[i] * unit);
    }
    for (const auto& word : clues.incidental_words) {
        probes.push_back(make_probe(word, by_words, lesser_word_weight * word.rarity / schema::max_impact));
    }
    return probes;
}

}  // namespace

std::vector<Probe> plan_probes(const Clues& clues) {
    std::vector<Probe> message;
    std::vector<Probe> frames;
    for (const auto& error : clues.errors) {
        message.push_back(make_probe(error.signature, by_message, 2 * error.weight * error.signature.rarity));
        for (const auto& pair : error.pairs)
            message.push_back(make_probe(pair, by_message, error.weight * pair.rarity * pair.rarity));
        double depth = 1;
        for (const auto& frame : error.frames) {
            frames.push_back(make_probe(frame, by_frames, frame.rarity * frame.rarity / std::sqrt(depth)));
            depth += frame.rarity;
        }
    }
    std::vector<Probe> probes;
    choose_probes(std::move(message), message_postings, probes);
    choose_probes(std::move(frames), frame_postings, probes);
    choose_probes(word_probes(clues), word_postings, probes);
    // In the order of Xapian's B-tree, neighbours share their blocks.
    std::ranges::sort(probes, {}, [](const Probe& probe) { return std::string_view(probe.clue->term); });
    return probes;
}

std::size_t count_postings(const std::vector<Probe>& probes) {
    std::size_t postings = 0;
    for (const auto& probe : probes) postings += probe.clue->threads;
    return postings;
}

}  // namespace priorfix
