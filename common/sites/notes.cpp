#include "common/sites/site.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

std::string percent_encoded(std::string_view path) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string encoded;
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        encoded += is_word_char(c) || contains("/.-", c) ? std::string{c}
                                                         : std::string{'%', digits[byte / 16], digits[byte % 16]};
    }
    return encoded;
}

/// A note's slug is its path below the folder that was added.
std::string note_link(const std::string& forum_url, const Thread& thread, PostNumber /*post*/) {
    if (!forum_url.empty()) return forum_url + '/' + percent_encoded(thread.slug);
    return thread.file.empty() ? "" : "file://" + percent_encoded(thread.file);
}

std::optional<TopicLink> parse_no_link(std::string_view /*url*/) {
    return std::nullopt;
}

}  // namespace

const Site notes_site{.name = "notes", .link_to = note_link, .parse_link = parse_no_link, .numbers_posts = true};

}  // namespace priorfix
