#pragma once

#include <string>
#include <vector>

#include "common/store/index.hpp"

namespace priorfix {

/// The indexed terms that share a stem with `term`, itself included. The index holds words as they were written, which
/// keeps prefixes and spelling exact, so stems are applied here.
[[nodiscard]] std::vector<std::string> forms_of(const std::string& term, const Shards& shards);

}  // namespace priorfix
