#include "searcher/keyword/thread_scan.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "common/cooked/blocks.hpp"
#include "common/text/strings.hpp"

namespace priorfix::keyword {
namespace {

/// Neighbours may have a short word between them: "out of memory" for `out memory`.
constexpr std::size_t max_neighbour_gap = 5;
constexpr std::size_t always_read_bytes = 3000;
/// A query can repeat a common word a thousand times. Past this, a thread is only checked for the clauses.
constexpr std::size_t max_occurrences = 100'000;
constexpr double whole_query = 0.999;

std::vector<Stretch> places_of(const Needle& needle, const SpelledText& text) {
    std::vector<Stretch> places;
    for (const auto& spelling : needle.spellings) {
        const auto found = text.find(spelling, needle.manner);
        places.insert(places.end(), found.begin(), found.end());
    }
    return places;
}

}  // namespace

ThreadScan::ThreadScan(const Thread& thread, const KeywordQuery& query, Purpose purpose)
    : query_(query), satisfied_(query.clauses.size()) {
    read(0, thread.title);
    std::size_t bytes = 0;
    bool has_snippet = purpose != Purpose::snippet || query.clauses.empty();
    for (const auto& post : thread.posts) {
        if (bytes > always_read_bytes && has_snippet && is_decided()) break;
        read(post.number, parse_cooked(post.cooked).own_text());
        bytes += post.cooked.size();
        has_snippet = has_snippet || share_in(passages_.back()) > whole_query;
    }
}

bool ThreadScan::is_decided() const {
    if (!query_.needs_text() || has_excluded_ || query_.filters.scope != retrieval::Scope::anywhere) return true;
    return missing().empty() && std::ranges::none_of(query_.excluded, &Needle::needs_text);
}

void ThreadScan::read(PostNumber post, std::string_view text) {
    auto& passage = passages_.emplace_back(Passage{post, squeeze_spaces(text)});
    const auto scope = query_.filters.scope;
    const bool counts = scope == retrieval::Scope::anywhere || post <= (scope == retrieval::Scope::title ? 0 : 1);
    const SpelledText spelled(passage.text);
    for (std::size_t clause = 0; clause < query_.clauses.size(); ++clause) {
        for (const auto& needle : query_.clauses[clause].needles) {
            query_.deadline.check();
            for (const auto where : places_of(needle, spelled)) {
                if (++occurrences_ <= max_occurrences) passage.occurrences.push_back({where, clause});
                if (counts) satisfied_[clause] = true;
            }
        }
    }
    std::ranges::sort(passage.occurrences, {},
                      [](const Occurrence& one) { return std::pair(one.where.begin, one.clause); });
    for (const auto& needle : query_.excluded) {
        query_.deadline.check();
        has_excluded_ = has_excluded_ || (counts && !places_of(needle, spelled).empty());
    }
}

std::vector<std::string> ThreadScan::missing() const {
    std::vector<std::string> clauses;
    for (std::size_t i = 0; i < satisfied_.size(); ++i) {
        if (!satisfied_[i]) clauses.push_back(query_.clauses[i].typed);
    }
    return clauses;
}

double ThreadScan::share_in(const Passage& passage) const {
    std::set<std::size_t> held;
    for (const auto& occurrence : passage.occurrences) held.insert(occurrence.clause);
    double share = 0;
    for (const auto clause : held) share += query_.clauses[clause].share;
    return share;
}

/// The share of the query's neighbouring clauses that are neighbours here too.
double ThreadScan::adjacency_in(const Passage& passage) const {
    if (query_.clauses.size() < 2) return 0;
    std::vector<std::size_t> last_end(query_.clauses.size(), npos);
    std::set<std::size_t> joined;
    for (const auto& [where, clause] : passage.occurrences) {
        if (clause > 0 && last_end[clause - 1] != npos && where.begin <= last_end[clause - 1] + max_neighbour_gap)
            joined.insert(clause);
        last_end[clause] = where.end;
    }
    return static_cast<double>(joined.size()) / static_cast<double>(query_.clauses.size() - 1);
}

double ThreadScan::share_as_typed() const {
    double share = 0;
    for (const auto& clause : query_.clauses) {
        query_.deadline.check();
        const auto& typed = clause.needles.front().typed;
        if (std::ranges::all_of(typed, is_letter)) continue;
        const auto holds_it = [&](const Passage& passage) {
            return !passage.occurrences.empty() && contains(lowered(passage.text), lowered(typed));
        };
        if (std::ranges::any_of(passages_, holds_it)) share += clause.share;
    }
    return share;
}

const Passage& ThreadScan::best_post() const {
    if (passages_.size() == 1) return title();
    return *std::ranges::max_element(passages_.begin() + 1, passages_.end(), {},
                                     [&](const Passage& post) { return share_in(post) + 0.5 * adjacency_in(post); });
}

}  // namespace priorfix::keyword
