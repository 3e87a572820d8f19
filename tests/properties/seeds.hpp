#pragma once

#include <string>
#include <vector>

namespace priorfix::properties {

/// The inputs in `tests/properties/seeds/KIND.txt`, where a line of four dashes ends each.
[[nodiscard]] std::vector<std::string> seeds_of(const std::string& kind);

}  // namespace priorfix::properties
