#pragma once

#include <optional>

#include "common/json/reader.hpp"
#include "indexer/sources/copy.hpp"

namespace priorfix::github {

[[nodiscard]] bool is_pull_request(const json::Value& object);

/// Reads issues, discussions and comments, as REST, GraphQL, `gh` and the backup tools write them. None if it is
/// something else. Throws Error for a faulty one.
[[nodiscard]] std::optional<Shape> read_shape(const json::Value& object, Timestamp read_at);

}  // namespace priorfix::github
