#include "searcher/keyword/keyword_search.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <span>

#include "common/error.hpp"
#include "common/stopwatch.hpp"
#include "common/text/strings.hpp"
#include "searcher/keyword/glance.hpp"
#include "searcher/keyword/hits.hpp"
#include "searcher/keyword/reading.hpp"
#include "searcher/keyword/snippet.hpp"
#include "searcher/keyword/spelling.hpp"
#include "searcher/results/answer.hpp"

namespace priorfix {
namespace {

/// This many of the best threads are read and ranked again. It is fixed, so that pages neither overlap nor leave gaps.
constexpr std::size_t reranked_hits = 30;
constexpr std::size_t nearest_read = 12;
constexpr std::size_t nearest_shown = 3;

struct Matches {
    std::vector<KeywordHit> hits;
    bool is_complete = true;
};

class KeywordSearch {
public:
    KeywordSearch(const KeywordQuery& query, const Shards& shards) : query_(query), shards_(shards) {}

    /// The first `count` matches, or more; fewer if the deadline passes.
    [[nodiscard]] Matches matches(std::size_t count) const {
        const auto to_rerank = query_.order() == Order::relevance ? reranked_hits : 0;
        Matches found;
        auto& kept = found.hits;
        found.is_complete = Deadline::completes([&] { gather(std::max(count, to_rerank), to_rerank, kept); });
        std::ranges::stable_sort(std::span(kept).first(std::min(kept.size(), to_rerank)), std::greater(),
                                 &KeywordHit::score);
        return found;
    }

    /// The threads that lack the fewest clauses.
    [[nodiscard]] std::vector<Result> nearest() const {
        std::vector<Result> results;
        const auto hits = find_hits(query_, Wanted::any_clause, shards_, nearest_read);
        batch_of(hits, 0, nearest_read).fetch_stored_threads();
        for (const auto& hit : hits) {
            if (!query_.excluded.empty() && Reading(thread_of(hit), query_, Reading::Purpose::ranking).has_excluded())
                continue;
            if (auto result = present(hit); result.missing.size() < query_.clauses.size())
                results.push_back(std::move(result));
        }
        std::ranges::stable_sort(results, {}, [](const Result& result) { return result.missing.size(); });
        results.resize(std::min(results.size(), nearest_shown));
        return results;
    }

    [[nodiscard]] Result present(const KeywordHit& hit) const {
        query_.deadline.check();
        const StoredThread stored(shards_[hit.document.shard], hit.document.id);
        const Reading reading(stored.thread, query_, Reading::Purpose::snippet);
        const auto& post = reading.best_post();
        auto result = describe_thread(shards_, stored, stored.digest.answer);
        result.score = hit.score / (max_index_score + Reading::max_bonus);
        result.excerpt = {post.post, mark_words(reading.title()), make_snippet(post)};
        result.snippet = plain_text(result.excerpt->snippet);
        result.missing = reading.missing();
        return result;
    }

    /// For those from `first` to before `end`.
    [[nodiscard]] ThreadBatch batch_of(const std::vector<KeywordHit>& hits, std::size_t first, std::size_t end) const {
        ThreadBatch batch(shards_);
        for (auto at = first; at < std::min(end, hits.size()); ++at)
            batch.add(hits[at].document.shard, schema::key_ending(hits[at].sort_key));
        return batch;
    }

private:
    void gather(std::size_t count, std::size_t to_rerank, std::vector<KeywordHit>& kept) const {
        std::set<DocumentRef> seen;
        // A thread with a phrase's words may lack the phrase, so more are fetched until enough are left.
        for (auto fetched = count; kept.size() < count; fetched *= 4) {
            auto hits = find_hits(query_, Wanted::every_clause, shards_, fetched);
            for (std::size_t at = 0; at < hits.size() && kept.size() < count; ++at) {
                const bool rerank = kept.size() < to_rerank;
                if (at % reranked_hits == 0 && (rerank || query_.needs_text()))
                    batch_of(hits, at, at + reranked_hits).fetch_records();
                if (seen.insert(hits[at].document).second && confirm(hits[at], rerank)) kept.push_back(hits[at]);
            }
            if (hits.size() < fetched) break;
        }
    }

    [[nodiscard]] Thread thread_of(const KeywordHit& hit) const {
        query_.deadline.check();
        return shards_[hit.document.shard].record(hit.document.id).thread;
    }

    bool confirm(KeywordHit& hit, bool rerank) const {
        if (!rerank && !query_.needs_text()) return true;
        const auto thread = thread_of(hit);
        if (query_.needs_text() && plainly_lacks_a_clause(thread, query_)) return false;
        const Reading reading(thread, query_, Reading::Purpose::ranking);
        if (query_.needs_text() && (reading.has_excluded() || !reading.missing().empty())) return false;
        if (rerank) hit.score += reading.bonus();
        return true;
    }

    const KeywordQuery& query_;
    const Shards& shards_;
};

std::string why_nothing_matches(const KeywordQuery& query) {
    if (query.clauses.empty()) return "no thread passes the filters";
    const auto scope = query.filters.scope;
    auto reason = "no thread has " + (query.clauses.size() == 1 ? query.clauses.front().typed : "all of these words");
    if (scope != Scope::anywhere) reason += scope == Scope::title ? " in its title" : " in its first post";
    if (!query.excluded.empty()) reason += " without an excluded one";
    return query.filters.narrows() ? reason + " and passes the filters" : reason;
}

void note_cut_prefixes(const KeywordQuery& query, std::vector<std::string>& notes) {
    std::set<std::string> noted;
    const auto note = [&](const Needle& needle) {
        if (needle.cut_to == 0 || !noted.insert(needle.typed).second) return;
        notes.push_back(needle.typed + " stands only for the commonest " + counted(needle.cut_to, "word") +
                        " that start so; type more of it");
    };
    for (const auto& clause : query.clauses) std::ranges::for_each(clause.needles, note);
    std::ranges::for_each(query.excluded, note);
}

/// Fills `reply` as it goes, so that what was found is there if the deadline passes.
void search_shards(const Shards& shards, std::string_view text, const SearchOptions& options, Deadline& deadline,
                   SearchReply& reply) {
    const KeywordQuery query(text, shards, deadline, options.filter);
    reply.order = query.order();
    reply.notes = query.filters.notes;
    if (query.clauses.empty() && !query.filters.narrows() && query.filters.order == Order::relevance) {
        reply.notes.emplace_back("the query holds no words to search for");
        return;
    }
    const KeywordSearch search(query, shards);
    const auto end = options.offset + options.limit;
    const auto found = search.matches(end + 1);
    const auto& hits = found.hits;
    const bool is_complete = found.is_complete;
    reply.is_incomplete = !is_complete;
    reply.has_more = hits.size() > end;
    if (is_complete && hits.empty() && reply.notes.empty()) reply.notes.push_back(why_nothing_matches(query));
    if (is_complete && !hits.empty() && hits.size() <= options.offset)
        reply.notes.push_back("the offset is past the " + counted(hits.size(), "result"));
    note_cut_prefixes(query, reply.notes);
    if (query.tries_to_group)
        reply.notes.emplace_back("parentheses do not group; OR and - take one word or one \"phrase\"");

    deadline.allow_finishing();
    search.batch_of(hits, options.offset, end).fetch_stored_threads();
    for (auto i = options.offset; i < std::min(end, hits.size()); ++i) reply.results.push_back(search.present(hits[i]));
    if (!is_complete) return;
    // The results are whole without these hints.
    Deadline::completes([&] {
        reply.did_you_mean = correct_spelling(query, shards);
        if (hits.empty() && query.clauses.size() > 1) reply.nearest = search.nearest();
    });
}

}  // namespace

SearchReply search_keywords(Index& index, std::string_view query, const SearchOptions& options) {
    const Stopwatch stopwatch;
    if (trim(query).empty()) throw Error(Fault::usage, "give something to search for");
    auto reply = index.read([&](const Shards& shards) {
        require_current_analysis(shards);
        Deadline deadline(options.is_abandoned);
        SearchReply found{.offset = options.offset};
        if (!Deadline::completes([&] { search_shards(shards, query, options, deadline, found); }))
            found.is_incomplete = true;
        return found;
    });
    if (reply.is_incomplete) reply.notes.insert(reply.notes.begin(), incomplete_note());
    reply.took_ms = stopwatch.milliseconds();
    return reply;
}

}  // namespace priorfix
