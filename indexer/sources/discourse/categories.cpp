#include "indexer/sources/discourse/categories.hpp"

#include <span>

namespace priorfix {

std::vector<ListedCategory> read_categories(const json::Value& reply) {
    std::vector<ListedCategory> categories;
    std::vector levels{json::items(reply, "categories"),
                       json::items(json::member(reply, "category_list"), "categories"),
                       json::items(json::member(reply, "topic_list"), "categories")};
    for (std::size_t i = 0; i < levels.size(); ++i) {
        for (const auto& entry : std::span(levels[i])) {
            ListedCategory listed{{json::integer(entry, "id"), json::integer(entry, "parent_category_id"),
                                   json::text(entry, "name"), json::text(entry, "slug")},
                                  json::flag(entry, "read_restricted"),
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
