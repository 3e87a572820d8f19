#include "searcher/web/search_pool.hpp"

#include "common/stopwatch.hpp"

namespace priorfix::web {
namespace {

/// A folder is opened for each search, so nothing holds a replaced generation on the disk. A remote shard takes long
/// to open, so it is kept for this long.
constexpr double connection_milliseconds = 10'000;

std::string search_latest(const std::vector<std::string>& paths, const std::function<std::string(Index&)>& search) {
    thread_local std::optional<std::pair<Index, Stopwatch>> kept;
    auto open = std::exchange(kept, std::nullopt);
    if (!open || open->second.milliseconds() > connection_milliseconds) open.emplace(Index(paths), Stopwatch());
    auto reply = search(open->first);
    if (open->first.holds_connections()) kept = std::move(open);
    return reply;
}

}  // namespace

SearchPool::SearchPool(std::vector<std::string> paths) : paths_(std::move(paths)) {
    while (threads_.size() <= std::thread::hardware_concurrency()) threads_.emplace_back([this] { work(); });
}

SearchPool::~SearchPool() {
    std::unique_lock lock(mutex_);
    is_ending_ = true;
    lock.unlock();
    changed_.notify_all();
    for (auto& thread : threads_) thread.join();
}

std::string SearchPool::run(const std::function<std::string(Index&)>& search) {
    std::unique_lock lock(mutex_);
    auto reply = waiting_.emplace_back([&] { return search_latest(paths_, search); }).get_future();
    lock.unlock();
    changed_.notify_one();
    return reply.get();
}

void SearchPool::work() {
    while (true) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return !waiting_.empty() || is_ending_; });
        if (waiting_.empty()) return;
        auto task = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        task();
    }
}

}  // namespace priorfix::web
