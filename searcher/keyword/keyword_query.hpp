#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "searcher/keyword/needle.hpp"
#include "searcher/retrieval/filters.hpp"

namespace priorfix::keyword {

/// Needles of which a thread must hold one.
struct Clause {
    std::string typed;
    std::vector<Needle> needles;
    double share = 0;  ///< Of the whole query, by its idf.

    [[nodiscard]] bool needs_text() const { return std::ranges::any_of(needles, &Needle::needs_text); }
};

/// One for each clause of a query.
using HeldClauses = std::vector<bool>;

/// A query as understood; see docs/search.md.
struct KeywordQuery {
    /// Any punctuation is allowed. Throws Error for a filter with an unknown value, and for a query past a limit.
    KeywordQuery(std::string_view query, const Shards& shards, const Deadline& limit, std::string_view filter = {});
    KeywordQuery(const KeywordQuery&) = delete;
    KeywordQuery& operator=(const KeywordQuery&) = delete;

    /// Whether the index alone cannot tell which threads match.
    [[nodiscard]] bool needs_text() const;
    /// Whether it only has words and filters that narrow, and so could be a question.
    [[nodiscard]] bool is_plain() const;
    /// Its words without its syntax.
    [[nodiscard]] std::string wanted_text() const;
    /// Without words there is no relevance, so the latest come first.
    [[nodiscard]] understanding::Order order() const {
        return clauses.empty() && filters.order == understanding::Order::relevance ? understanding::Order::latest
                                                                                   : filters.order;
    }

    const Deadline& deadline;  ///< All work on the query checks it.
    std::string text;
    std::vector<std::string_view> whole_words;  ///< The parts of `text` that a thread has to spell in full.
    std::vector<Clause> clauses;
    std::vector<Needle> excluded;
    retrieval::Filters filters;
    std::vector<std::string> hints;  ///< About text that was likely meant as a filter.
    bool tries_to_group = false;
};

}  // namespace priorfix::keyword
