#include "indexer/merging/merge_post.hpp"

#include <cstdlib>
#include <string>

namespace priorfix {
namespace {

/// Whether the times of two versions decide between them.
bool is_edited(const Post& a, const Post& b) {
    if (a.is_public() && b.is_public()) return a.cooked != b.cooked && a.updated_at != b.updated_at;
    // An index may note a post that some copy lacked as hidden a millisecond after its last edit, which is no edit.
    return std::abs(a.updated_at - b.updated_at) > 1;
}

/// What GitHub and Stack Exchange call a user whose name is not known.
bool has_placeholder_name(const Post& post) {
    return post.username == "ghost" || (post.user_id != 0 && post.username == "user" + std::to_string(post.user_id));
}

void fill_blanks(Post& post, const Post& other) {
    if (has_placeholder_name(post) && !other.username.empty()) post.username.clear();
    // An edit may have taken a link out.
    if (post.cooked.empty() || post.cooked == other.cooked) fill_blank(post.links, other.links);
    fill_blank(post.cooked, other.cooked);
    fill_blank(post.username, other.username);
    fill_blank(post.name, other.name);
    fill_blank(post.staff, other.staff);
    fill_blank(post.user_id, other.user_id);
    fill_blank(post.license, other.license);
    fill_blank(post.created_at, other.created_at);
    fill_blank(post.updated_at, other.updated_at);
    fill_blank(post.reply_to, other.reply_to);
    fill_blank(post.likes, other.likes);
}

}  // namespace

Post merge_post(const Post& preferred, const Post& other) {
    const bool other_wins =
        is_edited(preferred, other) ? other.updated_at > preferred.updated_at : preferred.id < 0 && other.id > 0;
    auto post = other_wins ? other : preferred;
    const auto& loser = other_wins ? preferred : other;
    if (post.id < 0 && loser.id > 0) post.id = loser.id;
    if (post.is_public() && loser.is_public()) fill_blanks(post, loser);
    return post;
}

}  // namespace priorfix
