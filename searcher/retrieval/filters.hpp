#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "searcher/retrieval/condition.hpp"
#include "searcher/understanding/order.hpp"
#include "searcher/understanding/query_tokens.hpp"

namespace priorfix::retrieval {

/// Where the words have to stand.
enum class Scope { anywhere, title, first_post };

/// Collects the filters of a query; see docs/search.md.
class Filters {
public:
    explicit Filters(const Shards& shards) : shards_(shards) {}

    /// Returns false if `token` is text, as code that only looks like a filter is. `or_last` makes it an alternative
    /// to the filter before. Throws Error for a value that a real filter does not know, and past a limit.
    bool take(const understanding::QueryToken& token, bool or_last);

    /// Also leaves out notes and the threads of private forums.
    void keep_public();

    /// Whether any thread is left out.
    [[nodiscard]] bool narrows() const { return !conditions_.empty(); }
    /// `query` for the threads of one shard that pass.
    [[nodiscard]] Xapian::Query apply(std::size_t shard, Xapian::Query query) const;

    understanding::Order order = understanding::Order::relevance;
    Scope scope = Scope::anywhere;
    std::optional<DocumentRef> excluded;  ///< The thread that is itself the query.
    /// Why a filter that is well formed lets nothing pass.
    std::vector<std::string> notes;

private:
    [[nodiscard]] std::optional<Condition> read_shorthand(std::string_view text) const;
    [[nodiscard]] std::optional<Condition> read_condition(std::string_view key, std::string_view value);
    [[nodiscard]] Condition read_name(std::string_view key, std::string_view name) const;
    [[nodiscard]] std::optional<Condition> read_error_type(std::string_view type);
    bool take_setting(std::string_view key, std::string_view value);

    const Shards& shards_;
    std::vector<Condition> conditions_;
    std::size_t filters_ = 0;
    std::size_t values_ = 0;
};

/// Reads a text that must hold nothing but filters that narrow, as `match --filter` takes. Throws Error.
[[nodiscard]] Filters parse_filters(std::string_view text, const Shards& shards);

}  // namespace priorfix::retrieval
