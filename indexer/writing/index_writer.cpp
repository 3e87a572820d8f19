#include "indexer/writing/index_writer.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "common/limits.hpp"
#include "common/store/folder_faults.hpp"
#include "common/store/open_shard.hpp"
#include "common/store/reading_claim.hpp"
#include "common/text/strings.hpp"
#include "indexer/merging/topic_identity.hpp"
#include "indexer/writing/document.hpp"
#include "indexer/writing/generations.hpp"
#include "indexer/writing/permissions.hpp"

namespace priorfix {
namespace {

/// Merging segments copies the whole index, at about this many threads in the time it takes to write one in place.
constexpr std::size_t copied_per_written = 20;

std::size_t weight_of_change(const std::optional<Thread>& thread) {
    return thread ? weight_in_batch(*thread) : batch_bytes_per_thread;
}

/// Whether more than its counters differ, which move on a live forum all the time.
bool reads_differently(Thread copy, Thread held) {
    for (auto* thread : {&copy, &held}) {
        thread->views = 0;
        for (auto& post : thread->posts) {
            for (auto& link : post.links) link.clicks = 0;
        }
    }
    return fingerprint_of(copy) != fingerprint_of(held);
}

}  // namespace

void IndexWriter::Batch::put(ThreadKey key, std::optional<Thread> thread) {
    const auto [entry, is_new] = threads.try_emplace(key);
    if (!is_new) bytes -= weight_of_change(entry->second);
    entry->second = std::move(thread);
    bytes += weight_of_change(entry->second);
}

IndexWriter::IndexWriter(const WriterOptions& options)
    : folder_(options.location, options.if_missing), segments_(folder_, options.jobs) {
    if (folder_.current_generation().empty()) publish_empty_generation(folder_);
    upgrade_index(folder_, options.jobs);
    require_access(folder_.current_generation(), Access::write);
    require_writable_state(open_shard(folder_.path()));
    // Xapian slows down as its unwritten changes grow. Within a transaction, writing them commits nothing.
    setenv("XAPIAN_FLUSH_THRESHOLD", "1000", 0);
    open_current_generation();
    for (const auto& source : sources()) {
        if (source.is_live()) synced_forums_.insert(source.forum);
    }
}

void IndexWriter::open_current_generation() {
    db_ = Xapian::WritableDatabase(folder_.current_generation().string(), Xapian::DB_OPEN | Xapian::DB_BACKEND_GLASS);
    // Callers hold references into the catalog.
    if (shard_) {
        shard_->db = db_;
    } else {
        shard_.emplace(db_, folder_.path());
    }
}

std::string IndexWriter::metadata(const std::string& key) const {
    const auto changed = new_metadata_.find(key);
    return changed == new_metadata_.end() ? db_.get_metadata(key) : changed->second;
}

void IndexWriter::save_sources(const Sources& sources) {
    new_metadata_[schema::metadata::sources] = pack_sources(sources);
    new_metadata_[schema::metadata::staleness] = staleness_notice(sources);
}

IndexWriter::Batch* IndexWriter::batch_holding(ThreadKey key) {
    if (changes_.threads.contains(key)) return &changes_;
    return new_threads_.threads.contains(key) ? &new_threads_ : nullptr;
}

std::optional<Thread> IndexWriter::held(ThreadKey key) {
    if (const auto* batch = batch_holding(key)) return batch->threads.at(key);
    if (const auto id = shard_->find(key)) return shard_->record(*id).thread;
    return was_added(key) ? segments_.find(key) : std::nullopt;
}

std::vector<HeldThread> IndexWriter::threads_of(ForumId forum) {
    commit();
    std::vector<HeldThread> threads;
    const auto term = terms::forum(forum);
    for (auto posting = db_.postlist_begin(term); posting != db_.postlist_end(term); ++posting) {
        const auto time_in = [&](unsigned slot) { return schema::sorted_number(shard_->value(*posting, slot)); };
        threads.push_back(
            {shard_->summary(*posting).key.topic, time_in(schema::slot::created), time_in(schema::slot::last_post)});
    }
    std::ranges::sort(threads, {}, &HeldThread::id);
    return threads;
}

bool IndexWriter::has_threads(ForumId forum) const {
    return forums_added_to_.contains(forum) || db_.term_exists(terms::forum(forum));
}

bool IndexWriter::add(ForumId forum, Thread copy, Origin origin) {
    const ThreadKey key{forum, copy.id};
    Batch* batch = batch_holding(key);
    if (const auto id = batch == nullptr ? shard_->find(key) : std::nullopt;
        id && shard_->summary(*id).fingerprint == fingerprint_of(copy)) {
        outcomes_.note(key, Outcome::unchanged);
        return true;
    }
    const auto earlier = held(key);
    if (earlier) {
        if (compare_identity(*earlier, copy) == Identity::other) throw TopicClash(*earlier, copy);
        if (origin == Origin::saved && is_synced(forum) && copy.read_at < earlier->read_at)
            origin = Origin::saved_before_sync;
        copy = merge_threads(*earlier, copy, origin);
        const bool is_same = fingerprint_of(copy) == fingerprint_of(*earlier);
        outcomes_.note(key, is_same || (origin == Origin::live && !reads_differently(copy, *earlier))
                                ? Outcome::unchanged
                                : Outcome::updated);
        if (is_same) return true;
    } else {
        if (const auto withdrawal = Withdrawal::unpack(metadata(withdrawal_key(key)))) {
            if (origin != Origin::live && age_of(copy, *withdrawal) == Age::older) return false;
            new_metadata_[withdrawal_key(key)] = "";
        }
        outcomes_.note(key, Outcome::added);
        forums_added_to_.insert(forum);
    }
    if (batch == nullptr) batch = earlier ? &changes_ : &new_threads_;
    batch->put(key, std::move(copy));
    write_full_batches();
    return true;
}

bool IndexWriter::remove(ThreadKey key) {
    Batch* batch = batch_holding(key);
    const bool is_held = batch != nullptr ? batch->threads.at(key).has_value() : was_added(key) || shard_->find(key);
    if (!is_held) return false;
    outcomes_.note(key, Outcome::removed);
    (batch != nullptr ? *batch : changes_).put(key, std::nullopt);
    write_full_batches();
    return true;
}

bool IndexWriter::withdraw(ThreadKey key, Withdrawal withdrawal) {
    if (const auto thread = held(key); thread && age_of(*thread, withdrawal) == Age::newer) return false;
    const auto known = Withdrawal::unpack(metadata(withdrawal_key(key))).value_or(withdrawal);
    new_metadata_[withdrawal_key(key)] = (known.at > withdrawal.at ? known : withdrawal).pack();
    return remove(key);
}

bool IndexWriter::remove_for_good(ThreadKey key) {
    if (!remove(key)) return false;
    new_metadata_[withdrawal_key(key)] = Withdrawal{now()}.pack();
    return true;
}

void IndexWriter::restrict_to_readers_of(const std::string& file) const {
    restrict_index(folder_.path(), file == "-" ? Readers() : readers_of(file, folder_.path()));
}

void IndexWriter::make_private(ForumId forum) {
    if (!catalog().at(forum).is_private) restrict_index(folder_.path(), Readers());
    catalog().at(forum).is_private = true;
}

void IndexWriter::remove_forum(ForumId forum) {
    for (const auto topic : shard_->topics_of(forum)) outcomes_.note({forum, topic}, Outcome::removed);
    for (const auto& entry : withdrawals_of(db_, forum)) new_metadata_[withdrawal_key({forum, entry.first})] = "";
    std::erase_if(catalog().forums, [&](const Forum& one) { return one.id == forum; });
    removed_forums_.push_back(forum);
}

bool IndexWriter::has_uncommitted_threads() const {
    return !new_threads_.threads.empty() || !changes_.threads.empty() || !segments_.empty();
}

void IndexWriter::write_full_batches() {
    if (changes_.bytes >= batch_bytes) return commit();
    if (new_threads_.bytes < batch_bytes) return;
    new_since_merge_ += new_threads_.threads.size();
    new_since_merge_* copied_per_written >= db_.get_doccount() ? send_to_segments() : commit();
}

void IndexWriter::send_to_segments() {
    for (auto& [key, thread] : std::exchange(new_threads_, {}).threads) {
        if (thread) segments_.add({key.forum, std::move(*thread)});
    }
}

/// Deleting a thread takes Xapian about as long as indexing two.
bool IndexWriter::is_quicker_to_keep_the_rest() const {
    std::size_t removed = 0;
    for (const auto forum : removed_forums_) removed += db_.get_termfreq(terms::forum(forum));
    return 2 * removed > db_.get_doccount() - removed && !has_uncommitted_threads();
}

void IndexWriter::commit() {
    wait_for_reading_claims(folder_.path());
    const auto forums = catalog().pack();
    if (!segments_.empty()) {
        send_to_segments();
        db_.set_metadata(schema::metadata::forums, forums);
        db_.commit();
        const auto threads = db_.get_doccount() + segments_.size();
        publish_merged(folder_, segments_.merge_with(folder_.current_generation()), threads);
        open_current_generation();
        new_since_merge_ = 0;
    }
    new_metadata_[schema::metadata::forums] = forums;
    if (is_quicker_to_keep_the_rest()) {
        keep_only_listed_forums(folder_, *shard_, std::exchange(new_metadata_, {}), jobs());
        removed_forums_.clear();
        return open_current_generation();
    }
    db_.begin_transaction(false);
    for (const auto& [key, value] : std::exchange(new_metadata_, {})) {
        if (db_.get_metadata(key) != value) db_.set_metadata(key, value);
    }
    for (const auto forum : std::exchange(removed_forums_, {})) db_.delete_document(terms::forum(forum));
    for (auto* batch : {&new_threads_, &changes_}) {
        for (const auto& [key, thread] : std::exchange(*batch, {}).threads) {
            if (thread) {
                db_.replace_document(terms::key(key), draft_document(key.forum, *thread, lexicon_).finish());
            } else {
                db_.delete_document(terms::key(key));
            }
        }
    }
    db_.commit_transaction();
    db_.commit();
}

}  // namespace priorfix
