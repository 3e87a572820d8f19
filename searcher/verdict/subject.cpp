#include "searcher/verdict/subject.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace priorfix::verdict {

void mark_related(const understanding::Query& query, std::vector<ranking::RankedCandidate>& ranked) {
    constexpr std::size_t best_threads = 5;
    // A draft says more than its first line does.
    const double least_share_of_best = query.kind == understanding::TextKind::draft ? 0.25 : 0.32;
    // People word one problem in many ways, so once the subject is known, a thread needs little of the wording.
    constexpr double least_share_of_title = 0.1;
    // Beside an error that was asked about, a thread with another error must not pass for a similar one.
    constexpr double least_share_of_error = 0.7;
    const double least_share = query.leads_with_error ? least_share_of_error : least_share_of_title;
    // The default model's cosine that a text on another subject seldom reaches. More threads give it more chances.
    const double least_cosine_of_best =
        std::min(0.55, 0.25 + 0.027 * std::log1p(static_cast<double>(query.indexed_threads)));
    const double least_cosine = 0.7 * least_cosine_of_best;
    const auto reaches = [&](const ranking::RankedCandidate& one, double share, double cosine) {
        const auto& meaning = one.candidate->meaning;
        return one.evidence.subject_share >= share ||
               (meaning && !query.leads_with_error && meaning->with_referrers >= cosine);
    };
    const auto is_telling = [&](const ranking::RankedCandidate& one) {
        return reaches(one, least_share_of_best, least_cosine_of_best);
    };
    if (!query.is_in_words() ||
        std::ranges::none_of(std::span(ranked).first(std::min(ranked.size(), best_threads)), is_telling))
        return;
    for (auto& one : ranked) one.evidence.is_related = reaches(one, least_share, least_cosine);
}

}  // namespace priorfix::verdict
