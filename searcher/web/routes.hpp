#pragma once

#include <httplib.h>

#include "searcher/web/search_pool.hpp"

namespace priorfix {

/// Answers or refuses a request, unless it is a POST whose body is needed: that gives false.
bool answer_without_body(const httplib::Request& request, httplib::Response& response, SearchPool& searches);

/// REQUIRES: `answer_without_body` gave false.
void answer_with_body(const httplib::Request& request, httplib::Response& response,
                      const httplib::ContentReader& read_body, SearchPool& searches);

}  // namespace priorfix
