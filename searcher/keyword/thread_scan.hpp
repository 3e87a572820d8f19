#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "searcher/keyword/keyword_query.hpp"

namespace priorfix::keyword {

struct Occurrence {
    Stretch where;
    std::size_t clause = 0;
};

/// A title or a post, and where the query's words stand in it.
struct Passage {
    PostNumber post = 0;                  ///< 0 is the title.
    std::string text;                     ///< On one line.
    std::vector<Occurrence> occurrences;  ///< In order.
};

/// A thread's text, read for a query.
class ThreadScan {
public:
    /// The first posts are always read. Of a long thread, the rest is read only as far as the purpose needs.
    enum class Purpose { checking, snippet };

    ThreadScan(const Thread& thread, const KeywordQuery& query, Purpose purpose);

    [[nodiscard]] bool has_excluded() const { return has_excluded_; }
    /// The clauses that it does not satisfy, as typed.
    [[nodiscard]] std::vector<std::string> missing() const;
    /// The share of the query that is code and stands there to the letter, which tells `torch::nn` from `torch.nn`.
    [[nodiscard]] double share_as_typed() const;

    [[nodiscard]] const Passage& title() const { return passages_.front(); }
    /// The one with most of the query in it, and of equals the first; the title if there are no posts.
    [[nodiscard]] const Passage& best_post() const;

private:
    void read(PostNumber post, std::string_view text);
    [[nodiscard]] bool is_decided() const;
    [[nodiscard]] double share_in(const Passage& passage) const;
    [[nodiscard]] double adjacency_in(const Passage& passage) const;

    const KeywordQuery& query_;
    std::vector<Passage> passages_;
    std::vector<bool> satisfied_;
    std::size_t occurrences_ = 0;
    bool has_excluded_ = false;
};

}  // namespace priorfix::keyword
