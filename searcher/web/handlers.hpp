#pragma once

#include <functional>
#include <map>
#include <string>

#include "common/store/index.hpp"

/// The answers to the routes of schemas/api.json, as the JSON that the shell prints. Each throws Error.
namespace priorfix::web {

struct ApiRequest {
    std::string rest_of_path;
    std::map<std::string, std::string> parameters;
    std::string body;
    std::function<bool()> is_abandoned;  ///< Whether nobody waits for the reply any more.
};

[[nodiscard]] std::string answer_match(Index& index, const ApiRequest& request);
[[nodiscard]] std::string answer_similar(Index& index, const ApiRequest& request);
[[nodiscard]] std::string answer_top(Index& index, const ApiRequest& request);
[[nodiscard]] std::string answer_search(Index& index, const ApiRequest& request);
[[nodiscard]] std::string answer_thread(Index& index, const ApiRequest& request);
[[nodiscard]] std::string answer_status(Index& index, const ApiRequest& request);
[[nodiscard]] std::string answer_example(Index& index, const ApiRequest& request);

}  // namespace priorfix::web
