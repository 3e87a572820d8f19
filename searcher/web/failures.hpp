#pragma once

#include <httplib.h>

#include <string_view>

namespace priorfix::web {

constexpr const char* json_type = "application/json; charset=utf-8";

/// The body follows schemas/failure.schema.json.
void refuse(httplib::Response& response, int status, std::string_view reason);

/// The same for the exception that is being handled. What is not the client's fault also goes to standard error.
void refuse_for_exception(httplib::Response& response);

}  // namespace priorfix::web
