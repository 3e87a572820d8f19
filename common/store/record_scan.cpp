#include "common/store/record_scan.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "common/store/open_shard.hpp"
#include "common/store/shard.hpp"

namespace priorfix {

RecordScan::RecordScan(std::string folder) : folder_(std::move(folder)), db_(open_database(folder_)) {
    list_documents();
    expected_ = std::max<std::size_t>(listed_.size(), db_.get_doccount());
}

bool RecordScan::survives(const std::function<void()>& read) {
    if (damage_met_by(read).empty()) return true;
    // Xapian's cursors keep the bad block, and would misread what follows.
    db_ = open_database(folder_);
    return false;
}

/// Any of these lists may break off at a damaged block, but hardly all at once.
void RecordScan::list_documents() {
    for (const auto slot : {schema::slot::summary, schema::slot::created}) {
        survives([&] {
            for (auto value = db_.valuestream_begin(slot); value != db_.valuestream_end(slot); ++value)
                listed_.push_back(value.get_docid());
        });
    }
    survives([&] {
        const std::string keys(terms::key_start);
        for (auto key = db_.allterms_begin(keys); key != db_.allterms_end(keys); ++key) {
            for (auto posting = db_.postlist_begin(*key); posting != db_.postlist_end(*key); ++posting)
                listed_.push_back(*posting);
        }
    });
    std::ranges::sort(listed_);
    listed_.erase(std::unique(listed_.begin(), listed_.end()), listed_.end());
}

std::size_t RecordScan::for_each(const std::function<void(Xapian::docid, Record)>& visit) {
    std::size_t read = 0;
    std::set<ThreadKey> seen;
    const auto try_document = [&](Xapian::docid id) {
        std::optional<Record> record;
        if (!survives([&] { record = read_record(db_, id); })) return;
        // In a damaged block Xapian can take a neighbour's record for this one.
        if (!seen.insert({record->forum, record->thread.id}).second) return;
        ++read;
        visit(id, std::move(*record));
    };
    std::ranges::for_each(listed_, try_document);
    // If every list broke off, the rest lie beyond them. The count that says so may itself be wrong.
    constexpr std::size_t most_misses = 10'000;
    auto id = listed_.empty() ? 0 : listed_.back();
    for (std::size_t misses = 0; listed_.size() < expected_ && id < db_.get_lastdocid() && misses < most_misses;) {
        const auto read_before = read;
        try_document(++id);
        misses = read > read_before ? 0 : misses + 1;
    }
    return expected_ - std::min(expected_, read);
}

}  // namespace priorfix
