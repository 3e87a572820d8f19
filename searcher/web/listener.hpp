#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "searcher/web/connection.hpp"

namespace priorfix::web {

/// A listening socket, and the threads that take its connections.
class Listener {
public:
    /// A `port` of 0 takes a free one. Throws Error.
    Listener(const std::string& host, int port);
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    /// Takes no more connections, and waits for those that are being served.
    ~Listener();

    /// HOST:PORT, as a URL has it.
    [[nodiscard]] const std::string& address() const { return address_; }
    [[nodiscard]] bool is_on_loopback() const { return is_on_loopback_; }

    /// Returns at once. `serve` is then called for each connection, on several threads.
    void start(const std::function<void(Connection&)>& serve);

private:
    void take_connections(const std::function<void(Connection&)>& serve) noexcept;

    int socket_ = -1;
    std::string address_;
    bool is_on_loopback_ = true;
    std::atomic<bool> is_stopping_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace priorfix::web
