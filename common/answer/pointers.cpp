#include "common/answer/pointers.hpp"

#include "common/sites/site.hpp"
#include "common/text/strings.hpp"
#include "common/text/tokens.hpp"

namespace priorfix {
namespace {

/// The words with which people hand over a link. Any other word might be advice.
bool is_pointing_word(std::string_view word) {
    return is_one_of(
        word,
        {"a",        "about",     "already",   "also",  "an",    "and",       "answer",  "answered",  "at",
         "be",       "been",      "can",       "check", "could", "described", "details", "discussed", "discussion",
         "dupe",     "duplicate", "explained", "find",  "fix",   "following", "for",     "found",     "has",
         "have",     "hello",     "help",      "helps", "here",  "hi",        "i",       "in",        "is",
         "issue",    "it",        "like",      "link",  "look",  "looks",     "may",     "maybe",     "might",
         "my",       "of",        "one",       "other", "out",   "please",    "post",    "problem",   "question",
         "read",     "refer",     "related",   "s",     "same",  "see",       "seems",   "should",    "similar",
         "solution", "solved",    "take",      "that",  "the",   "there",     "think",   "this",      "thread",
         "to",       "topic",     "try",       "as",    "was",   "you",       "your"});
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
            if (const auto topic = site_of(thread.site).parse_link(link.url);
                topic && !link.incoming && topic->id != thread.id)
                return link.url;
        }
    }
    return {};
}

}  // namespace

bool only_points(const Turn& turn) {
    return turn.topic_links.size() == 1 && !turn.traits.has(Trait::code) &&
           std::ranges::all_of(words_of(turn.prose), is_pointing_word);
}

std::string duplicated_topic(const Thread& thread, const Conversation& conversation) {
    if (auto link = thread.closed ? link_in_closing_notice(thread) : ""; !link.empty()) return link;
    if (conversation.size() < 2) return {};
    const auto& last = conversation.back();
    const bool ends_it = thread.closed ? calls_it_a_duplicate(last) || only_points(last)
                                       : calls_it_a_duplicate(last) && only_points(last);
    return ends_it ? last.topic_links.front() : "";
}

}  // namespace priorfix
