#include "searcher/match/matcher.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <utility>

#include "common/stopwatch.hpp"
#include "common/trace/cleanup.hpp"
#include "common/trace/parse.hpp"
#include "searcher/match/features.hpp"
#include "searcher/match/matched.hpp"
#include "searcher/results/answer.hpp"

namespace priorfix {
namespace {

/// Keeps the order of the model's scores and fits them between 0 and 1.
double presentable_score(double score) {
    constexpr double midpoint = 10;
    constexpr double spread = 3;
    return 1 / (1 + std::exp((midpoint - score) / spread));
}

Result present(const Shards& shards, const Clues& clues, const Candidate& candidate, const Evidence& evidence,
               const MatchOptions& options) {
    const StoredThread stored(shards[candidate.document.shard], candidate.document.id);
    auto matched = describe_match(stored, candidate.profile, evidence, clues);
    auto chosen = stored.digest.answer;
    if (matched.post > 1) chosen = choose_answer_to_post(stored.thread, matched.post, chosen);
    if (const auto* reply = stored.thread.post(chosen.post);
        matched.post > 1 && chosen.post > matched.post && reply != nullptr)
        matched.reply = show_post(*stored.forum, stored.thread, *reply);
    auto result = describe_thread(shards, stored, chosen);
    result.score = presentable_score(evidence.features.score());
    result.confidence = evidence.confidence;
    result.matched = std::move(matched);
    for (std::size_t i = 0; options.explain && i < feature_count; ++i) {
        result.explanation.push_back(
            {model.at(i).name, model.at(i).meaning, evidence.features.values.at(i), model.at(i).weight});
    }
    return result;
}

std::size_t count_known_matches(const Shards& shards, const Clues& clues) {
    const auto evidence = weigh_evidence(clues, find_candidates(clues, shards, Filters(shards), 0));
    return static_cast<std::size_t>(
        std::ranges::count_if(evidence, [](const Evidence& one) { return one.confidence != Confidence::weak; }));
}

/// Budgets bound the work up to the ranking, so only reading the results can run out of time.
MatchReply rank(const Shards& shards, Clues& clues, const MatchOptions& options, const Deadline& deadline) {
    require_current_analysis(shards);
    weigh_clues(clues, shards);
    const auto filters = parse_filters(options.filter, shards);
    const auto candidates = find_candidates(clues, shards, filters, options.limit);
    const auto evidence = weigh_evidence(clues, candidates);

    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (options.include_weak || evidence[i].confidence != Confidence::weak)
            order.emplace_back(evidence[i].features.score(), i);
    }
    // Of equals, the newer thread's advice has aged less.
    std::ranges::sort(order, std::greater(), [&](const auto& entry) {
        return std::pair(entry.first, candidates[entry.second].profile.key.topic);
    });
    order.resize(std::min(order.size(), options.limit));

    ThreadBatch shown(shards);
    for (const auto& [score, i] : order) shown.add(candidates[i].document.shard, candidates[i].profile.key);
    shown.fetch_stored_threads();
    MatchReply reply;
    reply.is_incomplete = !Deadline::completes([&] {
        for (const auto& [score, i] : order) {
            if (!reply.results.empty()) deadline.check();
            reply.results.push_back(present(shards, clues, candidates[i], evidence[i], options));
        }
    });
    if (filters.narrows() && !reply.has_known_match()) reply.filtered_out = count_known_matches(shards, clues);
    return reply;
}

}  // namespace

MatchReply match_paste(Index& index, const Paste& paste, const MatchOptions& options) {
    const Stopwatch stopwatch;
    const Deadline deadline(options.is_abandoned);
    const auto lines = clean_lines(paste.text);
    auto errors = parse_lines(lines);
    auto clues = gather_clues(lines, errors);

    auto reply = index.read([&](const Shards& shards) { return rank(shards, clues, options, deadline); });
    reply.is_partial = paste.is_partial;
    for (const auto& line : lines) note_versions(line, reply.versions);
    if (!errors.empty()) reply.error = std::move(errors.front());
    reply.took_ms = stopwatch.milliseconds();
    return reply;
}

}  // namespace priorfix
