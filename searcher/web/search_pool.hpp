#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "common/store/index.hpp"

namespace priorfix::web {

/// Runs searches on about one thread a core, however many clients are connected, so memory does not follow the load.
class SearchPool {
public:
    explicit SearchPool(std::vector<std::string> paths);
    SearchPool(const SearchPool&) = delete;
    SearchPool& operator=(const SearchPool&) = delete;
    ~SearchPool();

    /// Waits its turn, and runs `search` on the index as it is then. Throws what that throws. Thread-safe.
    std::string run(const std::function<std::string(Index&)>& search);

private:
    void work();

    std::vector<std::string> paths_;
    std::vector<std::thread> threads_;

    std::mutex mutex_;  // Guards the rest.
    std::condition_variable changed_;
    std::deque<std::packaged_task<std::string()>> waiting_;
    bool is_ending_ = false;
};

/// A keyword search can take all of its time limit, so no other request queues behind one.
struct SearchPools {
    SearchPool for_keywords;
    SearchPool for_the_rest;
    std::shared_ptr<std::atomic<bool>> is_upgrading = std::make_shared<std::atomic<bool>>(false);
};

}  // namespace priorfix::web
