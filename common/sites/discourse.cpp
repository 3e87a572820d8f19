#include "common/sites/site.hpp"

#include <algorithm>
#include "common/text/strings.hpp"

namespace priorfix {

namespace {

std::string discourse_link(const std::string& forum_url, const Thread& thread, PostNumber post) {
    if (forum_url.empty()) return {};
    // Discourse finds a topic by its id whatever the slug says.
    const auto link =
        forum_url + "/t/" + (is_safe_slug(thread.slug) ? thread.slug : "topic") + '/' + std::to_string(thread.id);
    return post > 1 ? link + '/' + std::to_string(post) : link;
}

/// Reads ".../t/SLUG/ID[/POST]" and ".../t/ID[/POST]".
std::optional<TopicLink> parse_discourse_link(std::string_view url) {
    url = url.substr(0, url.find_first_of("?#"));
    if (!contains(url, "/t/")) return std::nullopt;
    auto path = after(url, "/t/");
    TopicLink link{std::string(contains(url, "://") ? before(url, "/t/") : "")};
    if (!parse_integer(before(path, "/"))) {
        link.slug = before(path, "/");
        path = after(path, "/");
    }
    link.id = parse_integer(before(path, "/")).value_or(0);
    if (link.id <= 0) return std::nullopt;
    link.post = parse_integer(before(after(path, "/"), "/")).value_or(0);
    return link;
}

}  // namespace

bool is_safe_slug(std::string_view slug) {
    return std::ranges::any_of(slug, is_letter) &&
           std::ranges::all_of(slug, [](char c) { return is_word_char(c) || c == '-' || c == '%'; });
}

const Site discourse_site{
    .name = "discourse", .link_to = discourse_link, .parse_link = parse_discourse_link, .numbers_posts = true};

}  // namespace priorfix
