#include "searcher/features/extractor.hpp"

#include <algorithm>
#include <cmath>

#include "searcher/features/error_comparer.hpp"
#include "searcher/features/headline_similarity.hpp"
#include "searcher/features/meaning_similarity.hpp"
#include "searcher/features/other_matches.hpp"

namespace priorfix::features {
namespace {

/// Scales a feature so that the best candidate has 1. A power above 1 favours those near the best.
/// Returns what the best had.
double make_relative(std::vector<Evidence>& evidence, Feature feature, double power = 1) {
    double best = 0;
    for (const auto& one : evidence) best = std::max(best, one.features[feature]);
    if (best <= 0) return 0;
    for (auto& one : evidence) one.features[feature] = std::pow(one.features[feature] / best, power);
    return best;
}

/// Particulars are not in the index, so each counts by how few of the candidates hold it.
void compare_particulars(const understanding::Query& query, const std::vector<retrieval::Candidate>& candidates,
                         std::vector<Evidence>& evidence) {
    IdTable<std::uint32_t> holders(query.particulars.size());
    for (const auto id : query.particulars) holders[id] = 1;  // The paste itself.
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

/// A verdict says more about a thread the fewer others share it.
void credit_verdict(std::vector<Evidence>& evidence, Feature feature, results::Confidence least) {
    const auto has_it = [&](const Evidence& one) { return one.confidence <= least; };
    const auto holders = static_cast<double>(std::ranges::count_if(evidence, has_it));
    for (auto& one : evidence) one.features[feature] = has_it(one) ? 1 / std::sqrt(holders) : 0;
}

/// Counts grow without limit, and their logarithms by about this much.
double log_scaled(std::size_t count) {
    constexpr double log_of_many = 3;
    return std::log1p(static_cast<double>(count)) / log_of_many;
}

/// A long opening post has more of any words by chance.
double length_of(std::size_t words) {
    return log_scaled(words) / 2;
}

/// A famous thread has a few words of any question, so its fame counts only as far as it is on the subject.
/// Nor does a thread gain from an opening post that is nearly empty.
void temper_popularity(std::vector<Evidence>& evidence) {
    constexpr double most_for_replies = 0.75;
    constexpr std::size_t short_question_words = 40;
    double best_share = 0;
    for (const auto& one : evidence) best_share = std::max(best_share, one.subject_share);
    for (auto& one : evidence) {
        if (best_share > 0) one.features[Feature::referrals] *= std::sqrt(one.subject_share / best_share);
        one.features[Feature::replies] = std::min(one.features[Feature::replies], most_for_replies);
        one.features[Feature::length] = std::max(one.features[Feature::length], length_of(short_question_words));
    }
}

void measure_thread(const retrieval::Candidate& candidate, Features& features) {
    const auto& profile = candidate.profile;
    features[Feature::words] = candidate.word_score;
    features[Feature::headline_words] = candidate.headline_score;
    features[Feature::referrals] = log_scaled(candidate.referrals);
    features[Feature::refers] = profile.mentions.empty() ? 0 : 1;
    // A reply or two may only send the asker elsewhere, so further ones count double.
    constexpr std::size_t few_replies = 2;
    features[Feature::replies] = log_scaled(profile.replies) - log_scaled(std::min(profile.replies, few_replies)) / 2;

    features[Feature::length] = length_of(profile.opening_size);
    features[Feature::solved] = static_cast<double>(profile.answer) / static_cast<double>(AnswerGrade::accepted);
}

}  // namespace

std::vector<Evidence> extract_features(const understanding::Query& query, const retrieval::Candidates& candidates) {
    const ErrorComparer errors(query);
    std::vector<TranslatedThread> threads;
    std::vector<Evidence> evidence;
    for (const auto& candidate : candidates) {
        threads.push_back(errors.translate(candidate.profile));
        evidence.push_back(errors.compare(candidate, threads.back()));
        measure_thread(candidate, evidence.back().features);
    }
    compare_headline(query, candidates, threads, evidence);
    if (query.is_in_words()) temper_popularity(evidence);

    constexpr double middling_title = 0.3;
    const auto overlaps = compare_texts(query, threads);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        auto& features = evidence[i].features;
        features[Feature::phrases] = overlaps[i].pairs;
        features[Feature::title] = overlaps[i].title_words / (overlaps[i].title_words + middling_title);
    }
    for (const auto feature : {Feature::words, Feature::headline_words, Feature::message_in_question, Feature::opening})
        make_relative(evidence, feature);
    for (const auto feature : {Feature::phrases, Feature::message_phrases}) make_relative(evidence, feature, 2);
    compare_particulars(query, candidates, evidence);
    for (auto& one : evidence) {
        one.features[Feature::best_frames] = one.features[Feature::frames];
        one.features[Feature::best_particulars] = one.features[Feature::particulars];
    }
    const double most_frames = make_relative(evidence, Feature::best_frames, 2);
    for (auto& one : evidence) one.features[Feature::best_frames] *= std::sqrt(most_frames);
    make_relative(evidence, Feature::best_particulars, 2);
    credit_verdict(evidence, Feature::same_error, results::Confidence::same);
    credit_verdict(evidence, Feature::similar_error, results::Confidence::similar);
    compare_with_other_matches(candidates, evidence);
    compare_meaning(candidates, evidence);
    return evidence;
}

}  // namespace priorfix::features
