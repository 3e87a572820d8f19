#pragma once

#include <httplib.h>

#include <functional>
#include <string>
#include <vector>

#include "common/store/index.hpp"

namespace priorfix {

/// Runs searches on about one thread a core, however many clients are connected, so memory does not follow the load.
class SearchPool {
public:
    explicit SearchPool(std::vector<std::string> paths);
    ~SearchPool() { threads_.shutdown(); }

    /// Waits its turn, and runs `search` on the index as it is then. Throws what that throws. Thread-safe.
    std::string run(const std::function<std::string(Index&)>& search);

private:
    std::vector<std::string> paths_;
    httplib::ThreadPool threads_;
};

}  // namespace priorfix
