#include "searcher/keyword/hits.hpp"

#include <algorithm>

namespace priorfix::keyword {
namespace {

// These only choose the threads that the model ranks, and order those past them.
constexpr double title_bonus = 0.6;
constexpr double solved_bonus = 0.2;
constexpr double max_index_score = 1 + title_bonus + solved_bonus;

Sorting sorting_for(understanding::Order order) {
    switch (order) {
        case understanding::Order::latest:
            return {schema::slot::last_post};
        case understanding::Order::oldest:
            return {schema::slot::last_post, false};
        case understanding::Order::latest_topic:
            return {schema::slot::created};
        case understanding::Order::oldest_topic:
            return {schema::slot::created, false};
        case understanding::Order::likes:
            return {schema::slot::likes};
        case understanding::Order::views:
            return {schema::slot::views};
        case understanding::Order::relevance:
            break;
    }
    return {};
}

Xapian::Query needle_query(const Needle& needle, retrieval::Scope scope, const Shard& shard) {
    return {scope == retrieval::Scope::title ? Xapian::Query::OP_AND : Xapian::Query::OP_AND_MAYBE,
            needle.candidates(shard), title_bonus * needle.title_candidates(shard)};
}

Xapian::Query words_query(const KeywordQuery& query, Wanted wanted, const Shard& shard) {
    const auto scope = query.filters.scope;
    std::vector<Xapian::Query> clauses;
    for (const auto& clause : query.clauses) {
        std::vector<Xapian::Query> needles;
        for (const auto& needle : clause.needles) needles.push_back(needle_query(needle, scope, shard));
        clauses.push_back(clause.share * Xapian::Query(Xapian::Query::OP_MAX, needles.begin(), needles.end()));
    }
    if (clauses.empty()) clauses.push_back(0 * retrieval::every_thread());
    Xapian::Query words(wanted == Wanted::every_clause ? Xapian::Query::OP_AND : Xapian::Query::OP_OR, clauses.begin(),
                        clauses.end());
    for (const auto& needle : query.excluded) {
        if (needle.needs_text || scope == retrieval::Scope::first_post) continue;
        words = Xapian::Query(Xapian::Query::OP_AND_NOT, words, needle_query(needle, scope, shard));
    }
    return {Xapian::Query::OP_AND_MAYBE, words, solved_bonus * Xapian::Query(terms::solved)};
}

}  // namespace

std::vector<KeywordHit> find_hits(const KeywordQuery& query, Wanted wanted, const Shards& shards, std::size_t count) {
    const auto sorting = sorting_for(wanted == Wanted::every_clause ? query.order() : understanding::Order::relevance);
    const bool by_relevance = !sorting.slot;
    std::vector<KeywordHit> hits;
    for (std::size_t shard = 0; shard < shards.size(); ++shard) {
        const auto found =
            shards[shard].best_matches(query.filters.apply(shard, words_query(query, wanted, shards[shard])), count,
                                       sorting, Skipping::none, &query.deadline);
        for (auto hit = found.begin(); hit != found.end(); ++hit)
            hits.push_back({{shard, *hit}, hit.get_weight() / max_index_score, hit.get_sort_key()});
    }
    std::ranges::stable_sort(hits, [&](const KeywordHit& a, const KeywordHit& b) {
        if (by_relevance && a.score != b.score) return a.score > b.score;
        return sorting.descending ? a.sort_key > b.sort_key : a.sort_key < b.sort_key;
    });
    hits.resize(std::min(hits.size(), count));
    return hits;
}

}  // namespace priorfix::keyword
