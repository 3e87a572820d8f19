#include "indexer/writing/segments.hpp"

#include <xapian.h>

#include <utility>

#include "indexer/writing/document.hpp"

namespace priorfix {
namespace {

/// Merging keeps three files of each part open.
constexpr std::size_t max_open_segments = 100;

void write_segment(const std::filesystem::path& path, std::vector<Record> batch, Lexicon& lexicon) {
    // A crash only leaves litter here, so nothing is synced. DB_DANGEROUS would hide why a write failed.
    Xapian::WritableDatabase db(path.string(), Xapian::DB_CREATE | Xapian::DB_BACKEND_GLASS | Xapian::DB_NO_SYNC);
    for (auto& record : batch) db.add_document(make_document(record.forum, std::exchange(record.thread, {}), lexicon));
    db.commit();
}

}  // namespace

void Segments::add(std::vector<Record> batch) {
    if (paths_.size() - merged_paths_ >= max_open_segments) {
        wait_until_running(0);
        const std::vector parts(paths_.begin() + static_cast<std::ptrdiff_t>(merged_paths_), paths_.end());
        paths_.resize(merged_paths_++);
        paths_.push_back(merge(parts));
        for (const auto& part : parts) std::filesystem::remove_all(part);
    }
    wait_until_running(lexicons_.size() - 1);
    paths_.push_back(folder_.new_generation());
    running_.push_back(std::async(std::launch::async, write_segment, paths_.back(), std::move(batch),
                                  std::ref(lexicons_[batches_++ % lexicons_.size()])));
}

std::optional<Thread> Segments::find(ThreadKey key) {
    wait_until_running(0);
    const auto term = terms::key(key);
    for (auto path = paths_.rbegin(); path != paths_.rend(); ++path) {
        const Xapian::Database db(path->string());
        if (const auto posting = db.postlist_begin(term); posting != db.postlist_end(term)) {
            return unpack_record(db.get_document(*posting).get_data()).thread;
        }
    }
    return std::nullopt;
}

std::filesystem::path Segments::merge_with(const std::filesystem::path& base) {
    wait_until_running(0);
    paths_.insert(paths_.begin(), base);
    merged_paths_ = 0;
    return merge(std::exchange(paths_, {}));
}

void Segments::wait_until_running(std::size_t count) {
    while (running_.size() > count) {
        auto oldest = std::move(running_.front());
        running_.pop_front();
        oldest.get();
    }
}

std::filesystem::path Segments::merge(const std::vector<std::filesystem::path>& parts) {
    Xapian::Database all;
    for (const auto& part : parts) all.add_database(Xapian::Database(part.string()));
    auto merged = folder_.new_generation();
    all.compact(merged.string());
    return merged;
}

}  // namespace priorfix
