#pragma once

#include <map>
#include <string>

#include "common/store/index.hpp"

/// The answers to the routes of schemas/api.json, as the JSON that the shell prints. Each throws Error.
namespace priorfix {

struct ApiRequest {
    std::string rest_of_path;
    std::map<std::string, std::string> parameters;
    std::string body;
};

[[nodiscard]] std::string answer_match(Index& index, const ApiRequest& request);
[[nodiscard]] std::string answer_search(Index& index, const ApiRequest& request);
[[nodiscard]] std::string answer_thread(Index& index, const ApiRequest& request);
[[nodiscard]] std::string answer_status(Index& index, const ApiRequest& request);
[[nodiscard]] std::string answer_example(Index& index, const ApiRequest& request);

}  // namespace priorfix
