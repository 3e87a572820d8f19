#include "common/store/remote_cache.hpp"

#include <algorithm>

namespace priorfix {

Xapian::Query any_of_threads(const std::vector<ThreadKey>& keys) {
    std::vector<std::string> key_terms(keys.size());
    std::ranges::transform(keys, key_terms.begin(), terms::key);
    return {Xapian::Query::OP_OR, key_terms.begin(), key_terms.end()};
}

Xapian::MSet values_of_matches(const Xapian::Database& db, const Xapian::Query& query, Xapian::valueno slot) {
    Xapian::Enquire enquire(db);
    enquire.set_weighting_scheme(Xapian::BoolWeight());
    enquire.set_query(query);
    enquire.set_sort_by_value(slot, false);
    return enquire.get_mset(0, db.get_doccount());
}

void RemoteCache::fetch_frequencies(const Xapian::Database& db, const std::vector<std::string>& terms) {
    std::set<std::string> unknown;
    for (const auto& term : terms) {
        if (!frequencies_.contains(term)) unknown.insert(term);
    }
    if (unknown.size() < 2) return;
    Xapian::Enquire enquire(db);
    enquire.set_query({Xapian::Query::OP_OR, unknown.begin(), unknown.end()});
    const auto statistics = enquire.get_mset(0, 0);
    for (const auto& term : unknown) frequencies_[term] = statistics.get_termfreq(term);
}

void RemoteCache::fetch_values(const Xapian::Database& db, Xapian::valueno slot, const std::vector<ThreadKey>& keys) {
    std::vector<ThreadKey> missing;
    for (const auto key : keys) {
        if (fetched_.emplace(key, slot).second) missing.push_back(key);
    }
    if (missing.empty()) return;
    const auto found = values_of_matches(db, any_of_threads(missing), slot);
    for (auto hit = found.begin(); hit != found.end(); ++hit) values_[{*hit, slot}] = hit.get_sort_key();
}

std::size_t RemoteCache::frequency(const Xapian::Database& db, const std::string& term) {
    const auto known = frequencies_.find(term);
    return known != frequencies_.end() ? known->second : frequencies_[term] = db.get_termfreq(term);
}

std::string RemoteCache::value(const Xapian::Database& db, Xapian::docid id, Xapian::valueno slot) {
    if (!values_.contains({id, slot})) {
        // The whole document comes in any case.
        const auto document = db.get_document(id);
        for (auto value = document.values_begin(); value != document.values_end(); ++value)
            values_[{id, value.get_valueno()}] = *value;
    }
    return values_[{id, slot}];
}

}  // namespace priorfix
