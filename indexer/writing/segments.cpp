#include "indexer/writing/segments.hpp"

#include <algorithm>
#include <utility>

#include "indexer/writing/document.hpp"

namespace priorfix {
namespace {

/// Merging keeps three files of each part open.
constexpr std::size_t max_open_segments = 100;

/// A job analyses this much before it writes it, since each step would drive the other's tables out of the cache.
constexpr std::size_t portion_bytes = limits::mebibyte / 2;
/// Xapian holds about ten times this in memory, and gets slower as that grows.
constexpr std::size_t flush_bytes = 2 * limits::mebibyte;
/// Merging does not join postings, so small segments make a larger and slower index. Large ones are slow to write.
constexpr std::size_t segment_bytes = 32 * limits::mebibyte;

std::optional<Thread> thread_in(const Xapian::Database& segment, const std::string& key) {
    const auto posting = segment.postlist_begin(key);
    if (posting == segment.postlist_end(key)) return std::nullopt;
    return unpack_record(segment.get_document(*posting).get_value(schema::slot::record)).thread;
}

}  // namespace

Segments::~Segments() {
    Lock lock(mutex_);
    waiting_.clear();
    lock.unlock();
    end_jobs();
}

void Segments::add(Record record) {
    while (jobs_.size() < job_count_) {
        auto& job = jobs_.emplace_back();
        job.thread = std::thread([this, &job] { work(job); });
    }
    merge_finished_segments();
    ++size_;
    Lock lock(mutex_);
    wait_until(lock, [&] { return waiting_bytes_ < 2 * batch_bytes; });
    waiting_bytes_ += weight_in_batch(record.thread);
    waiting_.push_back(std::move(record));
    ++unwritten_;
    changed_.notify_all();
}

std::optional<Thread> Segments::find(ThreadKey key) {
    Lock lock(mutex_);
    wait_until(lock, [&] { return unwritten_ == 0; });
    const auto term = terms::key(key);
    for (const auto& job : jobs_) {
        if (auto thread = job.segment ? thread_in(*job.segment, term) : std::nullopt) return thread;
    }
    for (const auto* paths : {&finished_, &merged_}) {
        for (auto path = paths->rbegin(); path != paths->rend(); ++path) {
            if (auto thread = thread_in(Xapian::Database(path->string()), term)) return thread;
        }
    }
    return std::nullopt;
}

std::filesystem::path Segments::merge_with(const std::filesystem::path& base) {
    end_jobs();
    if (failure_) std::rethrow_exception(failure_);
    size_ = 0;
    std::vector parts{base};
    for (auto* paths : {&merged_, &finished_}) std::ranges::move(std::exchange(*paths, {}), std::back_inserter(parts));
    return merge(parts);
}

void Segments::work(Job& job) noexcept {
    try {
        Lexicon lexicon;
        for (auto portion = take_portion(); !portion.empty(); portion = take_portion()) {
            const auto count = portion.size();
            write(job, std::move(portion), lexicon);
            const Lock lock(mutex_);
            unwritten_ -= count;
            changed_.notify_all();
        }
        if (job.segment) finish_segment(job);
    } catch (...) {
        const Lock lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
        changed_.notify_all();
    }
}

std::vector<Record> Segments::take_portion() {
    Lock lock(mutex_);
    changed_.wait(lock, [&] { return !waiting_.empty() || is_ending_; });
    std::vector<Record> portion;
    for (std::size_t bytes = 0; bytes < portion_bytes && !waiting_.empty() && !failure_; waiting_.pop_front()) {
        const auto weight = weight_in_batch(waiting_.front().thread);
        bytes += weight;
        waiting_bytes_ -= weight;
        portion.push_back(std::move(waiting_.front()));
    }
    return portion;
}

void Segments::write(Job& job, std::vector<Record> portion, Lexicon& lexicon) {
    if (!job.segment) {
        job.path = folder_.new_generation();
        // A crash only leaves litter here, so nothing is synced. DB_DANGEROUS would hide why a write failed.
        job.segment.emplace(job.path.string(), Xapian::DB_CREATE | Xapian::DB_BACKEND_GLASS | Xapian::DB_NO_SYNC);
    }
    const auto bytes_before = job.bytes;
    std::vector<Draft> drafts;
    drafts.reserve(portion.size());
    for (auto& record : portion) {
        job.bytes += weight_in_batch(record.thread);
        drafts.push_back(draft_document(record.forum, std::exchange(record.thread, {}), lexicon));
    }
    for (const auto& draft : drafts) job.segment->add_document(draft.finish());
    if (job.bytes >= segment_bytes) {
        finish_segment(job);
    } else if (job.bytes / flush_bytes > bytes_before / flush_bytes) {
        job.segment->commit();
    }
}

void Segments::finish_segment(Job& job) {
    job.segment->commit();
    job.segment.reset();
    job.bytes = 0;
    const Lock lock(mutex_);
    finished_.push_back(job.path);
}

void Segments::end_jobs() {
    Lock lock(mutex_);
    is_ending_ = true;
    lock.unlock();
    changed_.notify_all();
    for (auto& job : jobs_) {
        if (job.thread.joinable()) job.thread.join();
    }
    jobs_.clear();
    is_ending_ = false;
}

void Segments::wait_until(Lock& lock, const std::function<bool()>& is_so) {
    changed_.wait(lock, [&] { return failure_ || is_so(); });
    if (failure_) std::rethrow_exception(failure_);
}

void Segments::merge_finished_segments() {
    Lock lock(mutex_);
    if (finished_.size() < max_open_segments) return;
    const auto parts = std::exchange(finished_, {});
    lock.unlock();
    merged_.push_back(merge(parts));
    for (const auto& part : parts) std::filesystem::remove_all(part);
}

std::filesystem::path Segments::merge(const std::vector<std::filesystem::path>& parts) {
    Xapian::Database all;
    for (const auto& part : parts) all.add_database(Xapian::Database(part.string(), Xapian::DB_BACKEND_GLASS));
    auto merged = folder_.new_generation();
    all.compact(merged.string());
    return merged;
}

}  // namespace priorfix
