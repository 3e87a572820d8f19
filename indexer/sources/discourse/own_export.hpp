#pragma once

#include "common/json/reader.hpp"
#include "indexer/sources/copy.hpp"

/// What `script/discourse export_topics` and `export_category` write. Its posts are Markdown.
namespace priorfix {

[[nodiscard]] bool is_own_export(const json::Value& object);
[[nodiscard]] Shape read_own_export(const json::Value& object, Timestamp read_at);

}  // namespace priorfix
