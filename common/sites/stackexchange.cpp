#include "common/sites/site.hpp"
#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

std::string stackexchange_link(const std::string& forum_url, const Thread& thread, PostNumber number) {
    if (forum_url.empty()) return {};
    const auto* post = thread.post(number);
    if (post == nullptr || number <= 1) return forum_url + "/questions/" + std::to_string(thread.id);
    if (post->id < stackexchange_comment_ids) return forum_url + "/a/" + std::to_string(post->id);
    return forum_url + "/posts/comments/" + std::to_string(post->id - stackexchange_comment_ids);
}

std::optional<TopicLink> parse_stackexchange_link(std::string_view url) {
    static const Pattern link{"/q", R"(^((?:https?://[^/]+)?)/(?:questions|q)/(\d{1,12})\b)"};
    const auto found = link.find(url);
    if (!found) return std::nullopt;
    return TopicLink{.forum_url = std::string(found[1]), .id = parse_integer(found[2]).value_or(0)};
}

std::string stackexchange_profile(const std::string& forum_url, const Post& post) {
    return forum_url.empty() || post.user_id == 0 ? "" : forum_url + "/users/" + std::to_string(post.user_id);
}

}  // namespace

const Site stackexchange_site{.name = "stackexchange",
                              .link_to = stackexchange_link,
                              .parse_link = parse_stackexchange_link,
                              .link_to_author = stackexchange_profile,
                              .has_voted_answers = true};

}  // namespace priorfix
