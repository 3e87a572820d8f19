#include "indexer/analysis/conversation.hpp"

#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"
#include "common/thread/topic_link.hpp"

namespace priorfix {
namespace {

constexpr std::size_t max_prose_bytes = 2000;
constexpr std::size_t max_mentions = 16;
/// A pointer may have a sentence around its link, but no advice of its own.
constexpr std::size_t max_pointer_words = 24;

bool only_points(const Turn& turn) {
    return turn.topic_links.size() == 1 && !turn.has_code &&
           static_cast<std::size_t>(std::ranges::count(turn.prose, ' ')) < max_pointer_words;
}

bool calls_it_a_duplicate(const Turn& turn) {
    return turn.topic_links.size() == 1 &&
           contains_any(turn.prose, {"duplicate", "dupe of", "same as", "in favor of", "in favour of", "merged"});
}

std::string link_in_closing_notice(const Thread& thread) {
    for (const auto& notice : thread.unshown) {
        // Moving posts out only merges a topic when it leaves no reply behind.
        const bool merges = notice.action == "split_topic" && thread.posts.size() <= 1;
        if (!merges && !contains(notice.action, "closed.enabled")) continue;
        for (const auto& link : notice.links) {
            if (const auto topic = parse_topic_link(link.url); topic && !link.incoming && topic->id != thread.id)
                return link.url;
        }
    }
    return {};
}

}  // namespace

Turn::Turn(const Post& source, const CookedPost& cooked, TopicId topic)
    : post(&source),
      prose(lowered(plain_typography(cut_at(cooked.own_prose(), max_prose_bytes)))),
      addressed(source.reply_to) {
    has_code = std::ranges::any_of(
        cooked.blocks, [](const Block& block) { return block.kind == Block::Kind::code && block.is_own(); });
    std::vector<TopicId> linked;
    for (const auto& url : cooked.links) {
        const auto link = parse_topic_link(url);
        if (!link || linked.size() == max_mentions || std::ranges::find(linked, link->id) != linked.end()) continue;
        linked.push_back(link->id);
        if (link->id != topic) {
            topic_links.push_back(url);
        } else if (link->forum_url.empty() && link->slug.empty()) {
            addressed = parse_integer(after_last_of(url, "/")).value_or(addressed);
        }
    }
}

std::string answer_elsewhere(const Thread& thread, const Conversation& conversation, PostNumber answer) {
    for (const auto& turn : conversation) {
        if (turn.post->number == answer && only_points(turn)) return turn.topic_links.front();
    }
    if (thread.solved()) return {};
    if (auto link = thread.closed ? link_in_closing_notice(thread) : ""; !link.empty()) return link;
    if (conversation.size() < 2) return {};
    const auto& last = conversation.back();
    const bool ends_it =
        thread.closed ? calls_it_a_duplicate(last) || only_points(last)
                      : answer == 0 && only_points(last) && (calls_it_a_duplicate(last) || conversation.size() == 2);
    return ends_it ? last.topic_links.front() : "";
}

std::vector<TopicId> mentioned_topics(const Thread& thread, const Conversation& conversation) {
    // Forums that began as bug trackers refer to a thread by its number.
    static const Pattern by_number{"", R"((?:[a-df-z,:] #|le #|ue #|ee #|\(#|bug |\?id=|/issues/)(\d{2,9})\b)"};
    std::vector<TopicId> topics;
    const auto note = [&](TopicId id) {
        if (id != thread.id && topics.size() < max_mentions && std::ranges::find(topics, id) == topics.end())
            topics.push_back(id);
    };
    for (const auto& turn : conversation) {
        for (const auto& url : turn.topic_links) note(parse_topic_link(url).value_or(TopicLink{}).id);
        if (!contains_any(turn.prose, {"#", "bug ", "?id=", "/issues/"})) continue;
        for (auto found = by_number.find(turn.prose); found; found = by_number.find(found.rest))
            note(parse_integer(found[1]).value_or(0));
    }
    return topics;
}

}  // namespace priorfix
