#include "searcher/features/other_matches.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "searcher/features/id_table.hpp"

namespace priorfix::features {
namespace {

/// How well each thread's own text matches, from 0 to 1 for the best. The features count alike, so that this does not
/// depend on the fitted weights.
std::vector<double> text_likeness(const std::vector<Evidence>& evidence) {
    constexpr double fading = 0.6;  // For each point behind the best.
    std::vector<double> likeness;
    for (const auto& one : evidence) {
        double sum = 2 * one.features[Feature::words];
        for (const auto feature : {Feature::phrases, Feature::title, Feature::opening, Feature::headline_words,
                                   Feature::headline_covered, Feature::headline_in_title, Feature::message_phrases,
                                   Feature::message_in_question, Feature::frames, Feature::particulars})
            sum += one.features[feature];
        likeness.push_back(sum);
    }
    const double best = std::ranges::max(likeness);
    for (auto& value : likeness) value = std::exp((value - best) * fading);
    return likeness;
}

/// Several referrers say more than one, but never more than 1.
void add_chance(double& credit, double chance) {
    constexpr double surest_referrer = 0.7;
    credit += (1 - credit) * surest_referrer * chance;
}

void credit_links(const retrieval::Candidates& candidates, const std::vector<double>& likeness,
                  std::vector<Evidence>& evidence) {
    constexpr double sharpness = 4;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        auto& own = evidence[i].features;
        for (const auto referrer : candidates[i].referrers) {
            auto& theirs = evidence[referrer].features;
            add_chance(own[Feature::referrer_likeness], likeness[referrer]);
            add_chance(own[Feature::referrer_words], std::pow(theirs[Feature::words], sharpness));
            add_chance(own[Feature::referrer_errors],
                       std::max(theirs[Feature::message], theirs[Feature::frames]) * theirs[Feature::phrases]);
            theirs[Feature::refers_to_match] = std::max(theirs[Feature::refers_to_match], likeness[i]);
        }
    }
}

/// Pseudo-relevance feedback: each thread votes for the words of its title, by how well it matches.
void credit_titles(const retrieval::Candidates& candidates, const std::vector<double>& likeness,
                   std::vector<Evidence>& evidence) {
    constexpr std::size_t voting_words = 14;
    constexpr double smoothing = 2;
    struct Votes {
        double weight = 0;
        double titles = 0;
    };
    const auto title_of = [&](std::size_t i) {
        const std::span title(candidates[i].profile.title);
        return title.first(std::min(title.size(), voting_words));
    };
    IdTable<Votes> votes(candidates.size() * voting_words);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        for (const auto word : title_of(i)) {
            votes[word].weight += likeness[i] * likeness[i];
            ++votes[word].titles;
        }
    }
    double best = 0;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        auto& consensus = evidence[i].features[Feature::title_consensus];
        // Of two threads with one title, the worse would gain more, so it takes two others to agree.
        for (const auto word : title_of(i)) {
            if (votes[word].titles > 2)
                consensus +=
                    (votes[word].weight - likeness[i] * likeness[i]) / std::sqrt(votes[word].titles + smoothing);
        }
        consensus /= std::sqrt(static_cast<double>(title_of(i).size()) + smoothing);
        best = std::max(best, consensus);
    }
    // Where hardly any thread agrees with another, the most that one gains is small too.
    constexpr double least_best = 0.3;
    for (auto& one : evidence) one.features[Feature::title_consensus] /= std::max(best, least_best);
}

}  // namespace

void compare_with_other_matches(const retrieval::Candidates& candidates, std::vector<Evidence>& evidence) {
    if (candidates.empty()) return;
    const auto likeness = text_likeness(evidence);
    credit_links(candidates, likeness, evidence);
    credit_titles(candidates, likeness, evidence);
}

}  // namespace priorfix::features
