#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/json/reader.hpp"
#include "common/store/catalog.hpp"

namespace priorfix {

/// A category as a forum lists it.
struct ListedCategory {
    Category category;
    bool restricted = false;
    std::optional<std::int64_t> topics;  ///< Without those of its subcategories.
    std::vector<std::int64_t> children;
};

/// Reads those in `/site.json`, `/categories.json` or a topic list, at every level.
[[nodiscard]] std::vector<ListedCategory> read_categories(const json::Value& reply);

}  // namespace priorfix
