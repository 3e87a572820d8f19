#include "common/store/catalog.hpp"

#include <algorithm>
#include <utility>

#include "common/json/reader.hpp"
#include "common/json/writer.hpp"
#include "common/store/bytes.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix {
namespace {

bool is_same_address(std::string_view a, std::string_view b) {
    return lowered(after(a, "://")) == lowered(after(b, "://"));
}

}  // namespace

void Forum::move_to(const std::string& new_url) {
    if (!url.empty()) former_urls.push_back(url);
    std::erase(former_urls, new_url);
    url = new_url;
    url_inferred = false;
}

bool Forum::knows_address(std::string_view address) const {
    return is_same_address(url, address) || std::ranges::any_of(former_urls, [&](const std::string& former) {
               return is_same_address(former, address);
           });
}

const Category* Forum::category(std::int64_t category_id) const {
    const auto found = std::ranges::find(categories, category_id, &Category::id);
    return found == categories.end() ? nullptr : &*found;
}

void Forum::put_category(const Category& named) {
    const auto held = std::ranges::find(categories, named.id, &Category::id);
    (held == categories.end() ? categories.emplace_back() : *held) = named;
}

std::string Forum::link_to(const Thread& thread, PostNumber post) const {
    return site_of(thread.site).link_to(url, thread, post);
}

const Forum& Catalog::at(ForumId id) const {
    const auto forum = std::ranges::find(forums, id, &Forum::id);
    if (forum == forums.end()) throw_damaged("a thread belongs to no forum");
    return *forum;
}

Forum& Catalog::at(ForumId id) {
    return const_cast<Forum&>(std::as_const(*this).at(id));
}

const Forum* Catalog::named(std::string_view name) const {
    const auto forum = std::ranges::find(forums, fold(name), [](const Forum& one) { return fold(one.name); });
    return forum == forums.end() ? nullptr : &*forum;
}

const Forum& Catalog::require(std::string_view name) const {
    if (const auto* forum = named(name)) return *forum;
    std::vector<std::string> names;
    names.reserve(forums.size());
    for (const auto& forum : forums) names.push_back(forum.name);
    throw Error(Fault::usage, "there is no forum \"" + std::string(name) + "\"; the index has " +
                                  (names.empty() ? "none" : join(names, ", ")));
}

const Forum* Catalog::at_address(std::string_view url) const {
    auto forum = std::ranges::find_if(forums, [&](const Forum& one) { return is_same_address(one.url, url); });
    if (forum == forums.end())
        forum = std::ranges::find_if(forums, [&](const Forum& one) { return one.knows_address(url); });
    return url.empty() || forum == forums.end() ? nullptr : &*forum;
}

Forum& Catalog::create(std::string name) {
    return forums.emplace_back(Forum{.id = ++last_id, .name = std::move(name)});
}

std::string Catalog::pack() const {
    json::Writer out;
    out.object([&] {
        out.field("last_id", last_id).objects("forums", forums, [&](const Forum& forum) {
            out.field("id", forum.id)
                .field("name", forum.name)
                .field("url", forum.url)
                .field("url_inferred", forum.url_inferred)
                .field_if_set("private", forum.is_private)
                .values("former_urls", forum.former_urls);
            out.objects("categories", forum.categories, [&](const Category& category) {
                out.field("id", category.id)
                    .field("parent", category.parent)
                    .field("name", category.name)
                    .field("slug", category.slug);
            });
        });
    });
    return out.str();
}

Catalog Catalog::unpack(std::string json) {
    Catalog catalog;
    if (json.empty()) return catalog;
    const json::Document document(std::move(json));
    catalog.last_id = json::integer(document.root(), "last_id");
    for (const auto& entry : json::items(document.root(), "forums")) {
        Forum forum{json::integer(entry, "id"), json::text(entry, "name"), json::text(entry, "url"),
                    json::flag(entry, "url_inferred")};
        for (const auto& category : json::items(entry, "categories")) {
            forum.categories.push_back({json::integer(category, "id"), json::integer(category, "parent"),
                                        json::text(category, "name"), json::text(category, "slug")});
        }
        for (const auto& url : json::items(entry, "former_urls")) forum.former_urls.emplace_back(json::text(url));
        forum.is_private = json::flag(entry, "private");
        catalog.last_id = std::max(catalog.last_id, forum.id);
        catalog.forums.push_back(std::move(forum));
    }
    return catalog;
}

}  // namespace priorfix
