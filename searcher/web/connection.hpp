#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <string_view>

#include "common/limits.hpp"
#include "common/stopwatch.hpp"

namespace priorfix::web {

/// One client's socket, for one request. cpp-httplib's own times each read alone and counts no header, so a client that
/// drips bytes would keep a thread for ever. This one has a deadline for the whole request, and another for the reply.
class Connection {
public:
    /// A client that stalls is dropped once `is_stopping`.
    Connection(int socket, const std::atomic<bool>& is_stopping) : socket_(socket), is_stopping_(is_stopping) {}
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    /// Until this is called, only `limits::header_bytes` can be read.
    void start_body() {
        allowance_ = 2 * limits::request_bytes;
        is_in_headers_ = false;
    }
    void start_reply() {
        clock_ = {};
        has_replied_ = true;
    }
    [[nodiscard]] bool is_late() const { return clock_.milliseconds() >= 1000.0 * limits::request_seconds; }
    [[nodiscard]] bool has_too_large_headers() const {
        return is_in_headers_ && (allowance_ == 0 || longest_line_ > limits::header_line_bytes);
    }

    /// Whether the client has closed its end, or the server is stopping. It can be asked from another thread.
    [[nodiscard]] bool is_abandoned() const;

    /// These return -1 if the client is gone or too slow.
    ssize_t read(char* bytes, std::size_t size);
    ssize_t write(const char* bytes, std::size_t size);
    [[nodiscard]] int socket() const { return socket_; }

private:
    [[nodiscard]] bool wait_for(short event) const;
    ssize_t receive();

    int socket_;
    const std::atomic<bool>& is_stopping_;
    Stopwatch clock_;
    bool is_in_headers_ = true;
    std::size_t line_ = 0;
    std::size_t longest_line_ = 0;
    bool has_replied_ = false;
    bool is_lingering_ = false;
    std::size_t allowance_ = limits::header_bytes;
    std::array<char, 16384> buffer_{};
    std::string_view unread_;
};

}  // namespace priorfix::web
