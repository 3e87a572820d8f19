#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace priorfix {

struct ToolResult {
    bool found = false;
    bool succeeded = false;
    std::string output;
    std::string errors;
};

/// Runs a program from $PATH, without a shell, and waits for it.
[[nodiscard]] ToolResult run_tool(const std::vector<std::string>& command, std::string_view input = {});

/// The same, but throws Error with the tool's words unless it succeeds.
void require_tool(const std::vector<std::string>& command, std::string_view input = {});

}  // namespace priorfix
