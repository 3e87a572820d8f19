#pragma once

#include <httplib.h>

#include "searcher/web/connection.hpp"
#include "searcher/web/search_pool.hpp"

namespace priorfix::web {

/// What a route needs beside the request.
struct Exchange {
    SearchPools& searches;
    const Connection& connection;
};

/// Answers or refuses a request, unless it is a POST whose body is needed: that gives false.
bool answer_without_body(const httplib::Request& request, httplib::Response& response, const Exchange& exchange);

/// REQUIRES: `answer_without_body` gave false.
void answer_with_body(const httplib::Request& request, httplib::Response& response,
                      const httplib::ContentReader& read_body, const Exchange& exchange);

}  // namespace priorfix::web
