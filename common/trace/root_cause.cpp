#include "common/trace/root_cause.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace priorfix {
namespace {

// How many lines of ordinary output show that a program outlived an error.
constexpr std::size_t lines_between_tracebacks = 1;
constexpr std::size_t lines_between_errors = 10;
/// A dying program prints much before the shell reports its signal.
constexpr std::size_t lines_before_signal = 40;

/// A compiler goes on after the error that matters, and a tool's summary repeats it, so neither starts an episode.
bool may_end_a_run(const Found& one) {
    return one.error.language != "compiler" && !one.is_report && !one.is_detail &&
           (one.error.role <= ErrorRole::lone || one.error.role == ErrorRole::symptom);
}

std::size_t lines_to_outlive(const ParsedError& earlier, const ParsedError& later) {
    if (later.role == ErrorRole::symptom) return lines_before_signal;
    const auto is_traceback = [](const ParsedError& error) {
        return error.language == "python" && !error.frames.empty();
    };
    return is_traceback(earlier) && is_traceback(later) ? lines_between_tracebacks : lines_between_errors;
}

/// For each line, how many before it hold text that is part of no error.
std::vector<std::size_t> count_ordinary_lines(Transcript& lines) {
    std::vector<std::size_t> counts(lines.size() + 1);
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const bool heads_a_trace =
            starts_with_any(lines[at], {"Exception in thread", "Process ", "Original ", "During handling",
                                        "The above exception", "\"\"\"", "---", "==="});
        counts[at + 1] = lines[at].empty() || heads_a_trace ? 0 : 1;
    }
    for (const auto& one : lines.found()) {
        for (auto at = one.error.first_line; at < std::min(one.error.end_line, lines.size()); ++at) counts[at + 1] = 0;
    }
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    return counts;
}

}  // namespace

std::vector<ParsedError> root_cause_first(Transcript& lines) {
    auto& found = lines.found();
    if (found.empty()) return {};
    const auto ordinary = count_ordinary_lines(lines);
    // An episode is a stretch of the log with one failure. Later ones get lower numbers.
    using Rank = std::tuple<bool, std::ptrdiff_t, ErrorRole, bool, std::size_t>;
    std::vector<Rank> ranks;
    std::ptrdiff_t episode = 0;
    const ParsedError* previous = nullptr;
    for (const auto& one : found) {
        const auto& error = one.error;
        bool leads = error.role <= ErrorRole::lone;
        if (may_end_a_run(one)) {
            const auto since = previous == nullptr ? error.first_line : std::min(previous->end_line, error.first_line);
            if (previous != nullptr &&
                ordinary[error.first_line] - ordinary[since] >= lines_to_outlive(*previous, error)) {
                --episode;
                leads = true;
            }
            if (leads) previous = &error;
        }
        const bool is_unlabelled = error.role == ErrorRole::plain && !one.is_labelled;
        ranks.emplace_back(!leads, leads ? episode : 0, error.role, is_unlabelled, ranks.size());
    }
    std::ranges::sort(ranks);
    std::vector<ParsedError> errors;
    errors.reserve(ranks.size());
    for (const auto& rank : ranks) errors.push_back(std::move(found[std::get<std::size_t>(rank)].error));
    return errors;
}

}  // namespace priorfix
