#include "common/analysis/mentions.hpp"

#include <algorithm>

#include "common/sites/site.hpp"
#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"

namespace priorfix {

WordId site_id(std::string_view forum_url) {
    return forum_url.empty() ? 0 : word_id(lowered(after(forum_url, "://")));
}

WordId slug_id(std::string_view slug) {
    return slug.empty() ? 0 : word_id(slug);
}

std::vector<Mention> find_mentions(TopicId topic, const Conversation& conversation) {
    constexpr std::size_t max_mentions = 16;
    // Bug trackers refer to a thread by its number. The words before it rule out a frame's or a line's.
    static const Pattern by_number{"", R"((?:^#|[a-df-z,:] #|le #|ue #|ee #|\(#|bug #?)(\d{2,9})\b)"};
    std::vector<Mention> mentions;
    const auto note = [&](const Mention& mention) {
        const bool is_known = std::ranges::find(mentions, mention) != mentions.end();
        if (mention.topic != topic && mentions.size() < max_mentions && !is_known) mentions.push_back(mention);
    };
    for (const auto& turn : conversation) {
        for (const auto& url : turn.topic_links) {
            const auto link = parse_topic_link(url).value_or(TopicLink{});
            note({link.id, site_id(link.forum_url), link.forum_url.empty() ? 0 : slug_id(link.slug)});
        }
        if (!contains_any(turn.prose, {"#", "bug "}) || contains_any(turn.prose, {"github", "gitlab", "pr #"}))
            continue;
        for (auto found = by_number.find(turn.prose); found; found = by_number.find(found.rest))
            note({parse_integer(found[1]).value_or(0)});
    }
    return mentions;
}

}  // namespace priorfix
