#pragma once

#include <string_view>
#include <vector>

namespace priorfix {

/// Removes quoting, timestamps and the names of ranks, pods and services from the start of each line, and regroups
/// interleaved lines by the process that printed them.
[[nodiscard]] std::vector<std::string_view> strip_log_prefixes(const std::vector<std::string_view>& lines);

}  // namespace priorfix
