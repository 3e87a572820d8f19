#include "searcher/match/features.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "searcher/match/examiner.hpp"

namespace priorfix {
namespace {

/// Scales a feature so that the best candidate has 1. A power above 1 favours those near the best.
void make_relative(std::vector<Evidence>& evidence, Feature feature, double power = 1) {
    double best = 0;
    for (const auto& one : evidence) best = std::max(best, one.features[feature]);
    if (best <= 0) return;
    for (auto& one : evidence) one.features[feature] = std::pow(one.features[feature] / best, power);
}

/// Particulars are not in the index, so each counts by how few of the candidates hold it.
void compare_particulars(const Clues& clues, const std::vector<Candidate>& candidates,
                         std::vector<Evidence>& evidence) {
    IdTable<std::uint32_t> holders(clues.particulars.size());
    for (const auto id : clues.particulars) holders[id] = 1;  // The paste itself.
    for (const auto& candidate : candidates) {
        for (const auto id : candidate.profile.particulars) {
            if (holders.find(id) != 0) ++holders[id];
        }
    }
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        double sum = 0;
        for (const auto id : candidates[i].profile.particulars) {
            if (const auto count = holders.find(id); count != 0) sum += 1 / std::sqrt(count - 1);
        }
        evidence[i].features[Feature::particulars] = sum / (sum + 1);
    }
}

/// People answer a repeated question with a link, so a thread gains from each good match that points to it.
void credit_links(const std::vector<Candidate>& candidates, std::vector<Evidence>& evidence) {
    constexpr double best_link = 0.7;
    constexpr double fading = 0.35;  // For each point of score behind the best.
    std::vector<double> scores;
    std::map<std::pair<TopicId, std::string_view>, std::size_t> position;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        scores.push_back(evidence[i].features.score());
        position[{candidates[i].profile.key.topic, candidates[i].forum}] = i;
    }
    const double best = scores.empty() ? 0 : std::ranges::max(scores);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        for (const auto topic : candidates[i].profile.mentions) {
            const auto target = position.find({topic, candidates[i].forum});
            if (target == position.end()) continue;
            auto& credit = evidence[target->second].features[Feature::linked];
            credit += (1 - credit) * best_link * std::exp((scores[i] - best) * fading);
        }
    }
}

/// Replies are a sign of an answer, so they never lift a thread over an equally good match whose answer is surer.
void let_solved_lead_equals(const std::vector<Candidate>& candidates, std::vector<Evidence>& evidence) {
    constexpr double equal_within = 0.3;
    std::vector<std::pair<double, double>> likeness_and_replies;
    for (const auto& one : evidence) {
        auto features = one.features;
        const double replies = std::exchange(features[Feature::replies], 0);
        features[Feature::solved] = 0;
        likeness_and_replies.emplace_back(features.score(), replies);
    }
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (evidence[i].confidence == Confidence::weak) continue;
        auto& own_replies = evidence[i].features[Feature::replies];
        for (std::size_t other = 0; other < candidates.size(); ++other) {
            const auto [likeness, replies] = likeness_and_replies[other];
            if (candidates[other].profile.answer < candidates[i].profile.answer &&
                std::abs(likeness - likeness_and_replies[i].first) < equal_within)
                own_replies = std::max(own_replies, replies);
        }
    }
}

}  // namespace

std::vector<Evidence> weigh_evidence(const Clues& clues, const std::vector<Candidate>& candidates) {
    const Examiner examiner(clues);
    std::vector<TranslatedThread> threads;
    std::vector<Evidence> evidence;
    for (const auto& candidate : candidates) {
        threads.push_back(examiner.translate(candidate.profile));
        evidence.push_back(examiner.examine(candidate, threads.back()));
    }

    constexpr double middling_title = 0.3;
    const auto overlaps = compare_texts(clues, threads);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        auto& features = evidence[i].features;
        features[Feature::phrases] = overlaps[i].pairs;
        features[Feature::title] = overlaps[i].title_words / (overlaps[i].title_words + middling_title);
        features[Feature::words] = candidates[i].word_score;
        features[Feature::message_words] = candidates[i].message_score;
    }
    for (const auto feature : {Feature::words, Feature::message_words, Feature::message_in_question})
        make_relative(evidence, feature);
    for (const auto feature : {Feature::phrases, Feature::message_phrases}) make_relative(evidence, feature, 2);
    compare_particulars(clues, candidates, evidence);
    credit_links(candidates, evidence);
    let_solved_lead_equals(candidates, evidence);
    return evidence;
}

}  // namespace priorfix
