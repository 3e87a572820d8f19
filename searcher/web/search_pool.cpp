#include "searcher/web/search_pool.hpp"

#include <future>

#include "common/stopwatch.hpp"

namespace priorfix {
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

SearchPool::SearchPool(std::vector<std::string> paths)
    : paths_(std::move(paths)), threads_(std::thread::hardware_concurrency() + 2) {}

std::string SearchPool::run(const std::function<std::string(Index&)>& search) {
    const auto task =
        std::make_shared<std::packaged_task<std::string()>>([&] { return search_latest(paths_, search); });
    auto reply = task->get_future();
    threads_.enqueue([task] { (*task)(); });
    return reply.get();
}

}  // namespace priorfix
