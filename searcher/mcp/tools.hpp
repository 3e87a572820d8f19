#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/json/reader.hpp"
#include "common/store/index.hpp"

namespace priorfix::mcp {

struct Parameter {
    std::string_view name;
    std::string_view type;
    std::string_view description;
};

struct Tool {
    std::string_view name;
    std::string_view description;
    std::vector<Parameter> parameters;  ///< The first is required.
    /// Gives Markdown. Throws Error.
    std::string (*call)(Index& index, const json::Value& arguments);
};

[[nodiscard]] const std::vector<Tool>& tools();

}  // namespace priorfix::mcp
