#include "indexer/sources/discourse/categories.hpp"

#include <span>

namespace priorfix {
namespace {

/// Discourse's own export has no `read_restricted`. It names the groups that have rights, unless everyone has them all.
bool is_restricted(const json::Value& category) {
    if (!json::member(category, "read_restricted").IsNull()) return json::flag(category, "read_restricted");
    const auto& groups = json::member(category, "permissions_params");
    return groups.IsObject() && !groups.ObjectEmpty() && !groups.HasMember("everyone");
}

}  // namespace

std::vector<ListedCategory> read_categories(const json::Value& reply) {
    std::vector<ListedCategory> categories;
    std::vector levels{json::items(reply, "categories"),
                       json::items(json::member(reply, "category_list"), "categories"),
                       json::items(json::member(reply, "topic_list"), "categories")};
    for (std::size_t i = 0; i < levels.size(); ++i) {
        for (const auto& entry : std::span(levels[i])) {
            ListedCategory listed{{json::integer(entry, "id"), json::integer(entry, "parent_category_id"),
                                   json::text(entry, "name"), json::text(entry, "slug")},
                                  is_restricted(entry),
                                  json::optional_integer(entry, "topic_count")};
            for (const auto& child : json::items(entry, "subcategory_ids"))
                listed.children.push_back(json::integer(child));
            if (listed.category.id > 0) categories.push_back(std::move(listed));
            levels.push_back(json::items(entry, "subcategory_list"));
        }
    }
    return categories;
}

}  // namespace priorfix
