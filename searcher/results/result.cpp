#include "searcher/results/result.hpp"

#include <array>

namespace priorfix {

std::string_view name_of(AnswerKind kind) {
    constexpr std::array<std::string_view, 1> names{"accepted"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Confidence confidence) {
    constexpr std::array<std::string_view, 3> names{"same", "similar", "weak"};
    return names.at(static_cast<std::size_t>(confidence));
}

ShownPost show_post(const Forum& forum, const Thread& thread, const Post& post) {
    return {post.number, post.username, forum.link_to(thread, post.number), post.created_at,
            parse_cooked(post.cooked).blocks};
}

Result describe_thread(const Forum& forum, const Thread& thread) {
    return {.forum = forum.name,
            .forum_url = forum.url,
            .topic_id = thread.id,
            .title = thread.title,
            .url = forum.link_to(thread),
            .created_at = thread.created_at,
            .replies = thread.posts.size() - (thread.post(1) != nullptr ? 1 : 0),
            .solved = thread.solved()};
}

}  // namespace priorfix
