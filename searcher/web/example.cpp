#include "searcher/web/example.hpp"

#include "common/json/writer.hpp"
#include "common/text/strings.hpp"
#include "common/text/tokens.hpp"
#include "common/trace/parse.hpp"
#include "searcher/results/answer.hpp"

namespace priorfix {
namespace {

constexpr std::size_t threads_considered = 200;
constexpr std::size_t largest_example_bytes = 1500;

bool is_clear_error(Standing standing, bool has_type) {
    return standing <= Standing::lone && has_type;
}

/// A trace that its author set apart, if it is short enough to take in at a glance.
std::string trace_in(const Post& post) {
    for (const auto& block : parse_cooked(post.cooked).blocks) {
        if (block.borrowed || block.text.size() > largest_example_bytes) continue;
        const auto errors = parse_errors(block.text);
        if (!errors.empty() && is_clear_error(errors.front().standing, !errors.front().type.empty()) &&
            !errors.front().message.empty())
            return block.text;
    }
    return {};
}

std::string keywords_in(std::string_view title) {
    constexpr std::size_t most_words = 3;
    constexpr std::size_t shortest_word = 5;
    std::vector<std::string> words;
    for (const auto word : words_of(title)) {
        if (word.size() >= shortest_word && words.size() < most_words) words.emplace_back(word);
    }
    return join(words, " ");
}

/// Returns the best rank so far: a trace with frames beats a lone line, and one with an answer beats both.
int consider_thread(const Shard& shard, Xapian::docid id, int best_rank, Example& example) {
    const auto profile = Profile::unpack(shard.value(id, schema::slot::profile));
    if (example.keywords.empty()) example.keywords = keywords_in(shard.record(id).thread.title);
    for (const auto& error : profile.errors) {
        const int rank = 1 + (error.frames.empty() ? 0 : 1) + (profile.solved ? 4 : profile.has_likely_answer ? 2 : 0);
        if (rank <= best_rank || error.post != 1 || !is_clear_error(error.standing, error.type != 0)) continue;
        const auto thread = shard.record(id).thread;
        auto trace = thread.posts.empty() ? "" : trace_in(thread.posts.front());
        if (trace.empty()) break;
        example.paste = std::move(trace);
        return rank;
    }
    return best_rank;
}

}  // namespace

std::string Example::to_json() const {
    json::Writer out;
    out.object([&] {
        out.field("version", json::reply_version).field_or_null("paste", paste).field_or_null("keywords", keywords);
    });
    return out.str();
}

Example find_example(const Shards& shards) {
    require_current_analysis(shards);
    Example example;
    int best_rank = 0;
    for (const auto* term : {terms::solved, ""}) {
        for (const auto& shard : shards) {
            for (const auto id : shard.best_matches(Xapian::Query(term), threads_considered, {schema::slot::views})) {
                best_rank = consider_thread(shard, id, best_rank, example);
            }
        }
        if (!example.paste.empty()) break;
    }
    return example;
}

}  // namespace priorfix
