#include "searcher/keyword/keyword_search.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "searcher/keyword/prefilter.hpp"
#include "searcher/keyword/snippet.hpp"
#include "searcher/keyword/thread_scan.hpp"
#include "searcher/ranking/reranker.hpp"
#include "searcher/retrieval/links.hpp"
#include "searcher/understanding/statistics.hpp"

namespace priorfix::keyword {
namespace {

/// This many of the best threads are ranked again by the model. It is fixed, so that pages neither overlap nor leave
/// gaps.
constexpr std::size_t reranked_hits = 60;
constexpr std::size_t fetched_together = 30;
constexpr std::size_t nearest_read = 12;
constexpr std::size_t nearest_shown = 3;

}  // namespace

Matches KeywordSearch::matches(std::size_t count) const {
    const auto to_rerank = query_.order() == understanding::Order::relevance ? reranked_hits : 0;
    Matches found;
    auto& kept = found.hits;
    found.is_complete = Deadline::completes([&] { gather(std::max(count, to_rerank), kept); });
    rerank_first(std::min(kept.size(), to_rerank), kept);
    return found;
}

std::vector<results::Result> KeywordSearch::nearest() const {
    std::vector<results::Result> results;
    const auto hits = find_hits(query_, Wanted::any_clause, shards_, nearest_read);
    batch_of(hits, 0, nearest_read).fetch_stored_threads();
    for (const auto& hit : hits) {
        if (!query_.excluded.empty() &&
            ThreadScan(thread_of(hit), query_, ThreadScan::Purpose::checking).has_excluded())
            continue;
        if (auto result = present(hit); result.missing.size() < query_.clauses.size())
            results.push_back(std::move(result));
    }
    std::ranges::stable_sort(results, {}, [](const results::Result& result) { return result.missing.size(); });
    results.resize(std::min(results.size(), nearest_shown));
    return results;
}

results::Result KeywordSearch::present(const KeywordHit& hit) const {
    query_.deadline.check();
    const results::StoredThread stored(shards_[hit.document.shard], hit.document.id);
    const ThreadScan scan(stored.thread, query_, ThreadScan::Purpose::snippet);
    const auto& post = scan.best_post();
    auto result = results::describe_thread(shards_, stored, stored.digest.answer);
    result.score = hit.score;
    result.explanation = hit.explanation;
    result.excerpt = {post.post, mark_words(scan.title()), make_snippet(post)};
    result.snippet = results::plain_text(result.excerpt->snippet);
    result.missing = scan.missing();
    return result;
}

results::ThreadBatch KeywordSearch::batch_of(const std::vector<KeywordHit>& hits, std::size_t first,
                                             std::size_t end) const {
    results::ThreadBatch batch(shards_);
    for (auto at = first; at < std::min(end, hits.size()); ++at)
        batch.add(hits[at].document.shard, schema::key_ending(hits[at].sort_key));
    return batch;
}

void KeywordSearch::gather(std::size_t count, std::vector<KeywordHit>& kept) const {
    std::set<DocumentRef> seen;
    // A thread with a phrase's words may lack the phrase, so more are fetched until enough are left.
    for (auto fetched = count; kept.size() < count; fetched *= 4) {
        auto hits = find_hits(query_, Wanted::every_clause, shards_, fetched);
        for (std::size_t at = 0; at < hits.size() && kept.size() < count; ++at) {
            if (at % fetched_together == 0 && query_.needs_text())
                batch_of(hits, at, at + fetched_together).fetch_records();
            if (seen.insert(hits[at].document).second && confirm(hits[at])) kept.push_back(hits[at]);
        }
        if (hits.size() < fetched) break;
    }
}

Thread KeywordSearch::thread_of(const KeywordHit& hit) const {
    query_.deadline.check();
    return shards_[hit.document.shard].record(hit.document.id).thread;
}

bool KeywordSearch::confirm(KeywordHit& hit) const {
    if (!query_.needs_text()) return true;
    const auto thread = thread_of(hit);
    if (plainly_lacks_a_clause(thread, query_)) return false;
    const ThreadScan scan(thread, query_, ThreadScan::Purpose::checking);
    if (scan.has_excluded() || !scan.missing().empty()) return false;
    hit.as_typed = scan.share_as_typed();
    return true;
}

void KeywordSearch::rerank_first(std::size_t count, std::vector<KeywordHit>& hits) const {
    if (count == 0) return;
    auto query = understanding::build_query(understanding::TextKind::keywords, {query_.wanted_text()}, {});
    understanding::look_up_terms(query, shards_);
    batch_of(hits, 0, count).fetch(schema::slot::profile);
    retrieval::Candidates candidates;
    for (const auto& hit : std::span(hits).first(count)) {
        auto& candidate = candidates.emplace_back(retrieval::read_candidate(shards_, hit.document));
        candidate.word_score = candidate.headline_score = hit.score;
        candidate.as_typed = hit.as_typed;
    }
    retrieval::note_referrers(candidates, shards_);
    std::vector<KeywordHit> reranked;
    for (const auto& ranked : ranking::rerank(query, candidates)) {
        auto& hit = reranked.emplace_back(hits[static_cast<std::size_t>(ranked.candidate - candidates.data())]);
        hit.score = ranked.score;
        if (explain_) hit.explanation = ranked.explain();
    }
    // The rest keep the index's order, behind these.
    for (auto& hit : std::span(hits).subspan(count)) hit.score *= reranked.back().score;
    std::ranges::move(reranked, hits.begin());
}

}  // namespace priorfix::keyword
