#pragma once

#include <functional>

#include "searcher/web/allowed_hosts.hpp"
#include "searcher/web/connection.hpp"
#include "searcher/web/search_pool.hpp"

namespace priorfix::web {

/// Gives a thread-safe function that reads one request from a connection and answers it. It sees to what holds for
/// every request: the Host check, the limits, the headers, and failures as JSON.
[[nodiscard]] std::function<void(Connection&)> make_http_server(SearchPools& searches, const AllowedHosts& hosts);

}  // namespace priorfix::web
