#include "searcher/keyword/keyword_search.hpp"

#include "common/error.hpp"
#include "common/stopwatch.hpp"
#include "common/text/tokens.hpp"
#include "searcher/keyword/word_forms.hpp"
#include "searcher/results/answer.hpp"

namespace priorfix {
namespace {

std::vector<Result> search_shards(const Shards& shards, const std::vector<std::string>& words,
                                  const SearchOptions& options) {
    require_current_analysis(shards);
    std::vector<Xapian::Query> required;
    for (const auto& word : words) {
        const auto forms = forms_of(word, shards);
        required.emplace_back(Xapian::Query::OP_MAX, forms.begin(), forms.end());
    }
    Xapian::Database all;
    for (const auto& shard : shards) all.add_database(shard.db);
    Xapian::Enquire enquire(all);
    enquire.set_weighting_scheme(Xapian::TfIdfWeight("ntn"));
    enquire.set_query(Xapian::Query(Xapian::Query::OP_AND, required.begin(), required.end()));

    std::vector<Result> results;
    const auto found = enquire.get_mset(0, static_cast<Xapian::doccount>(options.limit));
    for (auto hit = found.begin(); hit != found.end(); ++hit) {
        auto& result =
            results.emplace_back(describe_thread(shards, {shards[(*hit - 1) % shards.size()], hit.get_document()}));
        result.score = hit.get_percent() / 100.0;
    }
    return results;
}

}  // namespace

SearchReply search_keywords(Index& index, std::string_view query, const SearchOptions& options) {
    const Stopwatch stopwatch;
    std::vector<std::string> words;
    WordScanner scanner(query);
    for (auto word = scanner.next(); !word.empty(); word = scanner.next()) words.push_back(term_of(word));
    if (words.empty()) throw Error(Fault::usage, "the query holds no words; give something to search for");
    SearchReply reply{.results =
                          index.read([&](const Shards& shards) { return search_shards(shards, words, options); })};
    reply.took_ms = stopwatch.milliseconds();
    return reply;
}

}  // namespace priorfix
