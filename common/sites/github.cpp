#include "common/sites/site.hpp"
#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

/// A thread's slug is "issues" or "discussions".
std::string github_link(const std::string& forum_url, const Thread& thread, PostNumber number) {
    if (forum_url.empty()) return {};
    const bool is_discussion = thread.slug == "discussions";
    auto link = forum_url + (is_discussion ? "/discussions/" : "/issues/") + std::to_string(thread.id);
    const auto* post = thread.post(number);
    if (post == nullptr || post->id <= 0) return link;
    return link + (is_discussion ? "#discussioncomment-" : "#issuecomment-") + std::to_string(post->id);
}

std::optional<TopicLink> parse_github_link(std::string_view url) {
    static const Pattern link{"", R"(^(https?://[^/]+/[^/]+/[^/]+|\.\.)/(?:issues|discussions)/(\d{1,12})\b)"};
    const auto found = link.find(url);
    if (!found) return std::nullopt;
    return TopicLink{.forum_url = std::string(found[1] == ".." ? "" : found[1]),
                     .id = parse_integer(found[2]).value_or(0)};
}

}  // namespace

const Site github_site{.name = "github", .link_to = github_link, .parse_link = parse_github_link};

}  // namespace priorfix
