#include "searcher/match/matcher.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "common/stopwatch.hpp"
#include "common/trace/banners.hpp"
#include "common/trace/cleanup.hpp"
#include "common/trace/parse.hpp"
#include "searcher/match/boilerplate.hpp"
#include "searcher/match/features.hpp"
#include "searcher/match/matched.hpp"
#include "searcher/results/answer.hpp"

namespace priorfix {
namespace {

constexpr std::size_t max_demoted_errors = 3;
constexpr std::size_t max_other_errors = 4;
constexpr std::size_t results_per_other_error = 3;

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
    if (options.explain) result.verdict_explanation = verdict::explain(evidence.comparison);
    return result;
}

std::size_t count_known_matches(const Shards& shards, const Clues& clues) {
    const auto evidence = weigh_evidence(clues, find_candidates(clues, shards, Filters(shards), 0));
    return static_cast<std::size_t>(
        std::ranges::count_if(evidence, [](const Evidence& one) { return one.confidence != Confidence::weak; }));
}

/// The candidates' positions, best first.
std::vector<std::size_t> best_first(const std::vector<Candidate>& candidates, const std::vector<Evidence>& evidence) {
    std::vector<std::tuple<bool, double, TopicId, std::size_t>> keys;
    keys.reserve(candidates.size());
    // Of equals, the newer thread's advice has aged less.
    for (std::size_t i = 0; i < candidates.size(); ++i)
        keys.emplace_back(evidence[i].confidence == Confidence::same, evidence[i].features.score(),
                          candidates[i].profile.key.topic, i);
    std::ranges::sort(keys, std::greater());
    std::vector<std::size_t> order(keys.size());
    std::ranges::transform(keys, order.begin(), [](const auto& key) { return std::get<3>(key); });
    return order;
}

/// Budgets bound the work up to the ranking, so only reading the results can run out of time.
MatchReply rank(const Shards& shards, const Clues& clues, const std::vector<Candidate>& candidates,
                const MatchOptions& options, const Deadline& deadline) {
    const auto evidence = weigh_evidence(clues, candidates);
    auto order = best_first(candidates, evidence);
    const auto is_weak = [&](std::size_t i) { return evidence[i].confidence == Confidence::weak; };
    const bool only_nearest = !options.include_weak && std::ranges::all_of(order, is_weak);
    if (!options.include_weak && !only_nearest) std::erase_if(order, is_weak);
    order.resize(std::min(order.size(), only_nearest ? std::min(options.limit, options.nearest) : options.limit));

    ThreadBatch shown(shards);
    for (const auto i : order) shown.add(candidates[i].document.shard, candidates[i].profile.key);
    shown.fetch_stored_threads();
    MatchReply reply;
    auto& results = only_nearest ? reply.nearest : reply.results;
    reply.is_incomplete = !Deadline::completes([&] {
        for (const auto i : order) {
            if (!results.empty()) deadline.check();
            results.push_back(present(shards, clues, candidates[i], evidence[i], options));
        }
    });
    return reply;
}

/// Makes the first error a banner, and moves it behind those that may be its cause.
void demote_first(std::vector<ParsedError>& errors) {
    errors.front().role = ErrorRole::banner;
    const auto lesser = std::find_if(errors.begin() + 1, errors.end(),
                                     [](const ParsedError& error) { return error.role >= ErrorRole::banner; });
    std::rotate(errors.begin(), errors.begin() + 1, lesser);
}

/// Searches for the first of `errors` that the index does not know as boilerplate.
MatchReply match_root_cause(const Shards& shards, const std::vector<std::string>& lines,
                            std::vector<ParsedError>& errors, const MatchOptions& options, const Deadline& deadline) {
    const auto filters = parse_filters(options.filter, shards);
    for (std::size_t demoted = 0;; ++demoted) {
        auto clues = gather_clues(lines, errors);
        weigh_clues(clues, shards);
        const auto candidates = find_candidates(clues, shards, filters, options.limit);
        if (demoted < max_demoted_errors && !errors.empty() && errors.front().role < ErrorRole::banner &&
            is_boilerplate(clues.errors.front().signature_id, candidates)) {
            demote_first(errors);
            continue;
        }
        auto reply = rank(shards, clues, candidates, options, deadline);
        if (filters.narrows() && !reply.has_known_match()) reply.filtered_out = count_known_matches(shards, clues);
        return reply;
    }
}

bool is_failure_of_its_own(const ParsedError& error, const ParsedError& root) {
    const bool is_among_its_like = error.role == ErrorRole::plain && root.role >= ErrorRole::plain;
    return error.role <= ErrorRole::lone || error.role == ErrorRole::warning || is_among_its_like;
}

/// Each is sought by its own lines alone.
void match_other_errors(const Shards& shards, const std::vector<std::string>& lines,
                        const std::vector<ParsedError>& errors, MatchOptions options, const Deadline& deadline,
                        MatchReply& reply) {
    options.limit = std::min(options.limit, results_per_other_error);
    options.nearest = 0;
    std::set<std::string_view> seen{errors.front().signature};
    for (const auto& error : errors) {
        if (reply.other_errors.size() == max_other_errors) return;
        if (!is_failure_of_its_own(error, errors.front()) || !seen.insert(error.signature).second) continue;
        deadline.check();
        const auto own = std::span(lines).first(std::min(lines.size(), error.end_line)).subspan(error.first_line);
        std::vector alone{error};
        alone.front().first_line = 0;
        auto found = match_root_cause(shards, {own.begin(), own.end()}, alone, options, deadline);
        if (alone.front().role != ErrorRole::banner) reply.other_errors.push_back({error, std::move(found.results)});
    }
}

}  // namespace

MatchReply match_paste(Index& index, const Paste& paste, const MatchOptions& options) {
    const Stopwatch stopwatch;
    const Deadline deadline(options.is_abandoned);
    const auto lines = clean_lines(paste.text);
    const auto parsed = parse_lines(lines);

    auto reply = index.read([&](const Shards& shards) {
        require_current_analysis(shards);
        auto errors = parsed;
        auto found = match_root_cause(shards, lines, errors, options, deadline);
        if (!errors.empty() && !found.is_incomplete)
            found.is_incomplete =
                !Deadline::completes([&] { match_other_errors(shards, lines, errors, options, deadline, found); });
        found.hides_cause = !errors.empty() && hides_its_cause(errors.front());
        if (!errors.empty()) found.error = std::move(errors.front());
        return found;
    });
    reply.is_partial = paste.is_partial;
    for (const auto& line : lines) note_versions(line, reply.versions);
    reply.took_ms = stopwatch.milliseconds();
    return reply;
}

}  // namespace priorfix
