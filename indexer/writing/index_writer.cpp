#include "indexer/writing/index_writer.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "common/limits.hpp"
#include "indexer/writing/document.hpp"

namespace priorfix {
namespace {

/// Xapian needs about ten times this in memory to write a batch.
constexpr std::size_t batch_bytes = 4 * limits::mebibyte;
/// Merging segments copies the whole index, at about this many threads in the time it takes to write one in place.
constexpr std::size_t copied_per_written = 20;

std::size_t weight_in_batch(const std::optional<Thread>& thread) {
    constexpr std::size_t overhead = 512;
    return overhead + (thread ? thread->cooked_bytes() : 0);
}

}  // namespace

void IndexWriter::Batch::put(ThreadKey key, std::optional<Thread> thread) {
    const auto [entry, is_new] = threads.try_emplace(key);
    if (!is_new) bytes -= weight_in_batch(entry->second);
    entry->second = std::move(thread);
    bytes += weight_in_batch(entry->second);
}

IndexWriter::IndexWriter(const WriterOptions& options)
    : folder_(options.location, options.if_missing), segments_(folder_, options.jobs) {
    switch_to(folder_.current_generation().empty() ? create_empty_generation() : folder_.current_generation());
}

std::filesystem::path IndexWriter::create_empty_generation() {
    auto path = folder_.new_generation();
    Xapian::WritableDatabase empty(path.string(), Xapian::DB_CREATE | Xapian::DB_BACKEND_GLASS);
    empty.set_metadata(schema::metadata::format, std::to_string(schema::format_version));
    empty.set_metadata(schema::metadata::analyser, std::to_string(schema::analyser_version));
    empty.set_metadata(schema::metadata::xapian, Xapian::version_string());
    empty.commit();
    return path;
}

void IndexWriter::switch_to(const std::filesystem::path& generation) {
    if (generation != folder_.current_generation()) folder_.publish(generation);
    db_ = Xapian::WritableDatabase(generation.string(), Xapian::DB_OPEN);
    shard_.emplace(db_, folder_.path());
}

Tally IndexWriter::tally() const {
    Tally tally;
    for (const auto& [key, outcome] : outcomes_) {
        switch (outcome) {
            case Outcome::unchanged:
                ++tally.unchanged;
                break;
            case Outcome::updated:
                ++tally.updated;
                break;
            case Outcome::added:
                ++tally.added;
                break;
            case Outcome::removed:
                ++tally.removed;
                break;
        }
    }
    return tally;
}

void IndexWriter::note(ThreadKey key, Outcome outcome) {
    auto& noted = outcomes_.try_emplace(key, outcome).first->second;
    noted = noted == Outcome::removed ? outcome : std::max(noted, outcome);
}

bool IndexWriter::was_added(ThreadKey key) const {
    const auto outcome = outcomes_.find(key);
    return outcome != outcomes_.end() && outcome->second == Outcome::added;
}

IndexWriter::Batch* IndexWriter::batch_holding(ThreadKey key) {
    if (changes_.threads.contains(key)) return &changes_;
    return new_threads_.threads.contains(key) ? &new_threads_ : nullptr;
}

void IndexWriter::add(ForumId forum, Thread copy, Origin origin) {
    const ThreadKey key{forum, copy.id};
    Batch* batch = batch_holding(key);
    std::optional<Thread> stored;
    if (const auto id = batch == nullptr ? shard_->find(key) : std::nullopt) {
        const auto summary = Summary::unpack(shard_->document(*id).get_value(schema::slot::summary));
        if (summary.fingerprint == fingerprint_of(copy)) return note(key, Outcome::unchanged);
        stored = shard_->record(*id).thread;
    } else if (batch == nullptr && was_added(key)) {
        stored = segments_.find(key);
    }
    const auto& held = batch == nullptr ? stored : batch->threads.at(key);
    if (held) copy = merge_threads(*held, copy, origin);
    if (held && fingerprint_of(copy) == fingerprint_of(*held)) return note(key, Outcome::unchanged);
    note(key, held ? Outcome::updated : Outcome::added);
    if (batch == nullptr) batch = held ? &changes_ : &new_threads_;
    batch->put(key, std::move(copy));
    write_full_batches();
}

bool IndexWriter::remove(ThreadKey key) {
    Batch* batch = batch_holding(key);
    const bool is_held = batch != nullptr ? batch->threads.at(key).has_value() : was_added(key) || shard_->find(key);
    if (!is_held) return false;
    note(key, Outcome::removed);
    (batch != nullptr ? *batch : changes_).put(key, std::nullopt);
    write_full_batches();
    return true;
}

void IndexWriter::write_full_batches() {
    if (changes_.bytes >= batch_bytes) return commit();
    if (new_threads_.bytes < batch_bytes) return;
    new_since_merge_ += new_threads_.threads.size();
    new_since_merge_* copied_per_written >= db_.get_doccount() ? send_to_segments() : commit();
}

void IndexWriter::send_to_segments() {
    std::vector<Record> records;
    for (auto& [key, thread] : std::exchange(new_threads_, {}).threads) {
        if (thread) records.push_back({key.forum, std::move(*thread)});
    }
    if (!records.empty()) segments_.add(std::move(records));
}

void IndexWriter::commit() {
    db_.set_metadata(schema::metadata::forums, catalog().pack());
    if (!segments_.empty()) {
        send_to_segments();
        db_.commit();
        switch_to(segments_.merge_with(folder_.current_generation()));
        new_since_merge_ = 0;
    }
    db_.begin_transaction(false);
    for (auto* batch : {&new_threads_, &changes_}) {
        for (const auto& [key, thread] : std::exchange(*batch, {}).threads) {
            if (thread) {
                db_.replace_document(terms::key(key), make_document(key.forum, *thread, lexicon_));
            } else {
                db_.delete_document(terms::key(key));
            }
        }
    }
    db_.commit_transaction();
    db_.commit();
}

}  // namespace priorfix
