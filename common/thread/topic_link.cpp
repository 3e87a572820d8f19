#include "common/thread/topic_link.hpp"

#include "common/text/strings.hpp"

namespace priorfix {

std::optional<TopicLink> parse_topic_link(std::string_view url) {
    url = url.substr(0, url.find_first_of("?#"));
    if (!contains(url, "/t/")) return std::nullopt;
    const auto path = after(url, "/t/");
    TopicLink link{std::string(contains(url, "://") ? before(url, "/t/") : "")};
    auto id = parse_integer(before(path, "/"));
    if (!id) {
        link.slug = before(path, "/");
        id = parse_integer(before(after(path, "/"), "/"));
    }
    if (!id || *id <= 0) return std::nullopt;
    link.id = *id;
    return link;
}

}  // namespace priorfix
