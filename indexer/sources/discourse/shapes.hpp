#pragma once

#include "common/json/reader.hpp"
#include "indexer/sources/copy.hpp"

namespace priorfix {

/// Reads a topic, a page of its posts, a page of `/posts.json`, a single post, Discourse's own export, or the
/// categories in `/site.json` or
/// `/categories.json`. Throws Error for a faulty one.
[[nodiscard]] Shape read_discourse_shape(const json::Value& object, Timestamp read_at);

}  // namespace priorfix
