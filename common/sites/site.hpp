#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/thread/thread.hpp"

/// What searching has to know of each kind of site: how its links are written. Reading its data is in indexer/sources.
namespace priorfix {

/// A link to a thread, taken apart.
struct TopicLink {
    std::string forum_url;  ///< Empty if the link is relative.
    std::string slug;       ///< May be empty.
    TopicId id = 0;
    PostNumber post = 0;  ///< 0 if it names none.
};

struct Site {
    std::string_view name;
    /// The address of a thread, or of a post in it; empty if it needs the forum's address and that is empty.
    std::string (*link_to)(const std::string& forum_url, const Thread& thread, PostNumber post);
    std::optional<TopicLink> (*parse_link)(std::string_view url);
    /// Null unless its licence asks for a link to each author.
    std::string (*link_to_author)(const std::string& forum_url, const Post& post) = nullptr;
    bool numbers_posts = false;      ///< If not, priorfix numbers them by date.
    bool has_voted_answers = false;  ///< Its replies are answers with a score, or comments under a post.
};

extern const Site discourse_site;
extern const Site github_site;
extern const Site stackexchange_site;
extern const Site notes_site;

[[nodiscard]] const Site& site_of(SiteKind kind);
/// Empty text is Discourse. Throws Error for a name that this version does not know.
[[nodiscard]] SiteKind site_named(std::string_view name);

/// Reads a link to a thread of any kind of site.
[[nodiscard]] std::optional<TopicLink> parse_topic_link(std::string_view url);

/// Whether a topic's or a category's slug can stand in a URL as it is.
[[nodiscard]] bool is_safe_slug(std::string_view slug);

/// The id of the opening post, where the site gives it none.
constexpr PostId opening_post_id = -1;
/// Stack Exchange numbers comments apart from posts, so this is added to a comment's id.
constexpr PostId stackexchange_comment_ids = PostId{1} << 40U;

}  // namespace priorfix
