#pragma once

#include <xapian.h>

#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "common/store/schema.hpp"

namespace priorfix {

/// What one read has fetched from a remote shard. Each question to it is a round trip, and a query is the only way to
/// ask many at once.
class RemoteCache {
public:
    void fetch_frequencies(const Xapian::Database& db, const std::vector<std::string>& terms);
    void fetch_values(const Xapian::Database& db, Xapian::valueno slot, const std::vector<ThreadKey>& keys);

    /// These ask for what was not fetched.
    [[nodiscard]] std::size_t frequency(const Xapian::Database& db, const std::string& term);
    [[nodiscard]] std::string value(const Xapian::Database& db, Xapian::docid id, Xapian::valueno slot);

    void note_frequency(const std::string& term, std::size_t threads) { frequencies_[term] = threads; }

private:
    std::map<std::string, std::size_t> frequencies_;
    std::map<std::pair<Xapian::docid, Xapian::valueno>, std::string> values_;
    std::set<std::pair<ThreadKey, Xapian::valueno>> fetched_;
};

/// Matches these threads.
[[nodiscard]] Xapian::Query any_of_threads(const std::vector<ThreadKey>& keys);

/// Matches without weighing, and brings each thread's value along as its sort key.
[[nodiscard]] Xapian::MSet values_of_matches(const Xapian::Database& db, const Xapian::Query& query,
                                             Xapian::valueno slot);

}  // namespace priorfix
