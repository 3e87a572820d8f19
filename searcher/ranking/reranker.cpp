#include "searcher/ranking/reranker.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <tuple>
#include <utility>

#include "searcher/features/meaning_similarity.hpp"

namespace priorfix::ranking {
namespace {

LinearModel model_in(std::string_view column, features::Feature end) {
    std::vector<FeatureLabel> labels;
    for (const auto& [name, meaning] : std::span(features::feature_names).first(static_cast<std::size_t>(end)))
        labels.push_back({std::string(name), std::string(meaning)});
    return {"ranking.tsv", column, labels};
}

const LinearModel& ranking_model(understanding::TextKind kind, bool has_meaning) {
    using understanding::TextKind;
    static const auto by_words = [] {
        std::vector<LinearModel> all;
        for (const auto one : {TextKind::error, TextKind::question, TextKind::draft, TextKind::keywords})
            all.push_back(model_in(name_of(one), features::Feature::meaning));
        return all;
    }();
    if (!has_meaning) return by_words.at(static_cast<std::size_t>(kind));
    static const auto question = model_in("question+meaning", features::Feature::count);
    static const auto draft = model_in("draft+meaning", features::Feature::count);
    return kind == TextKind::draft ? draft : question;
}

/// Keeps the order of the model's scores and fits them between 0 and 1.
double presentable_score(double score) {
    constexpr double midpoint = 10;
    constexpr double spread = 3;
    return 1 / (1 + std::exp((midpoint - score) / spread));
}

/// Replies are a sign of an answer, so they never lift a thread over an equally good match whose answer is surer.
void let_solved_lead_equals(const LinearModel& model, const retrieval::Candidates& candidates,
                            std::vector<features::Evidence>& evidence) {
    constexpr double equal_within = 0.3;
    std::vector<std::pair<double, double>> likeness_and_replies;
    for (const auto& one : evidence) {
        auto features = one.features;
        const double replies = std::exchange(features[features::Feature::replies], 0);
        features[features::Feature::solved] = 0;
        likeness_and_replies.emplace_back(model.score(features.values), replies);
    }
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (evidence[i].confidence == results::Confidence::weak) continue;
        auto& own_replies = evidence[i].features[features::Feature::replies];
        for (std::size_t other = 0; other < candidates.size(); ++other) {
            const auto [likeness, replies] = likeness_and_replies[other];
            if (candidates[other].profile.answer < candidates[i].profile.answer &&
                std::abs(likeness - likeness_and_replies[i].first) < equal_within)
                own_replies = std::max(own_replies, replies);
        }
    }
}

}  // namespace

void RankedCandidate::update_score() {
    score = presentable_score(model->score(evidence.features.values));
}

std::vector<RankedCandidate> rerank(const understanding::Query& query, const retrieval::Candidates& candidates) {
    const auto& model = ranking_model(query.kind, features::has_meaning(candidates));
    auto evidence = features::extract_features(query, candidates);
    let_solved_lead_equals(model, candidates, evidence);
    std::vector<RankedCandidate> ranked;
    ranked.reserve(candidates.size());
    for (std::size_t i = 0; i < candidates.size(); ++i)
        ranked.emplace_back(RankedCandidate{&candidates[i], evidence[i], 0, &model}).update_score();
    // Of equals, the newer thread's advice has aged less.
    std::ranges::sort(ranked, std::greater(), [](const RankedCandidate& one) {
        const auto& profile = one.candidate->profile;
        return std::tie(one.score, profile.created_at, profile.key.topic, one.candidate->forum->name);
    });
    return ranked;
}

}  // namespace priorfix::ranking
