#include "searcher/results/result.hpp"

#include <array>

namespace priorfix::results {

std::string_view name_of(AnswerKind kind) {
    constexpr std::array<std::string_view, 5> names{"accepted", "linked", "likely", "unconfirmed", "note"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Confidence confidence) {
    constexpr std::array<std::string_view, 3> names{"same", "similar", "weak"};
    return names.at(static_cast<std::size_t>(confidence));
}

std::string plain_text(const MarkedText& marked) {
    std::string text;
    for (const auto& part : marked) text += part.text;
    return text;
}

ShownPost show_post(const Forum& forum, const Thread& thread, const Post& post) {
    const auto link_to_author = site_of(thread.site).link_to_author;
    return {post.number,
            post.username,
            forum.link_to(thread, post.number),
            post.created_at,
            parse_cooked(post.cooked).blocks,
            post.license,
            link_to_author == nullptr ? "" : link_to_author(forum.url, post),
            forum.name};
}

}  // namespace priorfix::results
