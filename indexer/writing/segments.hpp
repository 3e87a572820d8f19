#pragma once

#include <xapian.h>

#include <condition_variable>
#include <deque>
#include <exception>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "common/limits.hpp"
#include "common/store/record.hpp"
#include "indexer/writing/folder.hpp"

namespace priorfix {

/// How much the writer gathers before it passes threads on or commits them.
constexpr std::size_t batch_bytes = 4 * limits::mebibyte;
constexpr std::size_t batch_bytes_per_thread = 512;

[[nodiscard]] inline std::size_t weight_in_batch(const Thread& thread) {
    return batch_bytes_per_thread + thread.cooked_bytes();
}

/// Indexes many new threads on all cores. Xapian has one writer for each database and slows down as that grows, so each
/// job fills one segment after another, and these are merged at the end. Nothing is visible until then.
class Segments {
public:
    Segments(IndexFolder& folder, std::size_t jobs) : folder_(folder), job_count_(jobs) {}
    Segments(const Segments&) = delete;
    Segments& operator=(const Segments&) = delete;
    ~Segments();

    [[nodiscard]] std::size_t jobs() const { return job_count_; }
    [[nodiscard]] bool empty() const { return jobs_.empty(); }
    /// How many threads were added since the last merge.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Waits while the jobs are behind. REQUIRES: its key is not in the index and was not added before.
    void add(Record record);

    /// The thread as it was added.
    [[nodiscard]] std::optional<Thread> find(ThreadKey key);

    /// Writes `base` and all that was added, compacted, into a new generation, and returns its path. The metadata is
    /// `base`'s.
    [[nodiscard]] std::filesystem::path merge_with(const std::filesystem::path& base);

private:
    struct Job {
        std::optional<Xapian::WritableDatabase> segment;
        std::filesystem::path path;
        std::size_t bytes = 0;
        std::thread thread;
    };
    using Lock = std::unique_lock<std::mutex>;

    void work(Job& job) noexcept;
    [[nodiscard]] std::vector<Record> take_portion();
    void write(Job& job, std::vector<Record> portion, Lexicon& lexicon);
    void finish_segment(Job& job);
    void end_jobs();
    void wait_until(Lock& lock, const std::function<bool()>& is_so);
    void merge_finished_segments();
    [[nodiscard]] std::filesystem::path merge(const std::vector<std::filesystem::path>& parts);

    IndexFolder& folder_;
    std::size_t job_count_;
    std::size_t size_ = 0;
    std::deque<Job> jobs_;
    std::vector<std::filesystem::path> merged_;  ///< Each holds many segments.

    std::mutex mutex_;  // Guards the rest.
    std::condition_variable changed_;
    std::deque<Record> waiting_;
    std::size_t waiting_bytes_ = 0;
    std::size_t unwritten_ = 0;  ///< Those waiting, and those that a job has taken.
    std::vector<std::filesystem::path> finished_;
    std::exception_ptr failure_;
    bool is_ending_ = false;
};

}  // namespace priorfix
