#include "searcher/web/connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

namespace priorfix::web {

Connection::~Connection() {
    // Closing with bytes unread would reset the connection, and take a refusal away before the client has read it.
    shutdown(socket_, SHUT_WR);
    is_lingering_ = true;
    while (has_replied_ && receive() > 0) {
    }
    close(socket_);
}

bool Connection::wait_for(short event) const {
    constexpr int glance_milliseconds = 100;

    for (pollfd watched{socket_, event, 0}; !is_late();) {
        if (poll(&watched, 1, glance_milliseconds) > 0) return true;
        if (is_lingering_ || is_stopping_) break;
    }
    return false;
}

bool Connection::is_abandoned() const {
    pollfd watched{socket_, POLLRDHUP, 0};
    return is_stopping_ || poll(&watched, 1, 0) > 0;
}

ssize_t Connection::receive() {
    return wait_for(POLLIN) ? recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT) : -1;
}

ssize_t Connection::read(char* bytes, std::size_t size) {
    if (allowance_ == 0) return -1;
    if (unread_.empty()) {
        const auto received = receive();
        if (received <= 0) return received;
        unread_ = {buffer_.data(), static_cast<std::size_t>(received)};
    }
    size = unread_.copy(bytes, std::min(size, allowance_));
    unread_.remove_prefix(size);
    allowance_ -= size;
    for (std::size_t at = 0; is_in_headers_ && at < size; ++at) {
        longest_line_ = std::max(longest_line_, ++line_);
        if (bytes[at] == '\n') line_ = 0;
    }
    return static_cast<ssize_t>(size);
}

ssize_t Connection::write(const char* bytes, std::size_t size) {
    for (std::string_view rest(bytes, size); !rest.empty();) {
        const auto sent = wait_for(POLLOUT) ? send(socket_, rest.data(), rest.size(), MSG_DONTWAIT | MSG_NOSIGNAL) : -1;
        if (sent < 0) return -1;
        rest.remove_prefix(static_cast<std::size_t>(sent));
    }
    return static_cast<ssize_t>(size);
}

}  // namespace priorfix::web
