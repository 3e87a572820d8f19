#pragma once

#include <httplib.h>

#include <string>

#include "searcher/web/allowed_hosts.hpp"
#include "searcher/web/search_pool.hpp"

namespace priorfix {

/// What holds for every request: the Host check, the limits, the headers, and failures as JSON.
class HttpServer final : public httplib::Server {
public:
    HttpServer(SearchPool& searches, const AllowedHosts& hosts);

    /// Gives HOST:PORT as a URL has it. Throws Error.
    std::string bind(const std::string& host, int port);
    [[nodiscard]] bool is_on_loopback() const { return is_on_loopback_; }

private:
    bool process_and_close_socket(socket_t socket) override;

    bool is_on_loopback_ = true;
};

}  // namespace priorfix
