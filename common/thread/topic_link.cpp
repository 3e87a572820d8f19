#include "common/thread/topic_link.hpp"

#include "common/text/strings.hpp"

namespace priorfix {

std::optional<TopicLink> parse_topic_link(std::string_view url) {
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

}  // namespace priorfix
