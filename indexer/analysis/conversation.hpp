#pragma once

#include <string>
#include <vector>

#include "common/cooked/blocks.hpp"
#include "common/thread/thread.hpp"

namespace priorfix {

/// A post as a turn in a conversation.
struct Turn {
    Turn(const Post& source, const CookedPost& cooked, TopicId topic);

    const Post* post;
    std::string prose;                     ///< The author's own, in lower case and plain typography.
    PostNumber addressed = 0;              ///< The post that it quotes or replies to.
    std::vector<std::string> topic_links;  ///< To other topics.
    bool has_code = false;
};

using Conversation = std::vector<Turn>;

/// The reply that seems to have helped the author of post `asking`: the one they thanked or confirmed in their last
/// word, their own account of the fix, or one that is clearly the most liked. 0 if none stands out. Accepted marks play
/// no part.
[[nodiscard]] PostNumber likely_answer(const Conversation& conversation, PostNumber asking);

/// The link to the topic that has this one's answer, if post `answer` only points there or this one was closed as its
/// duplicate; otherwise empty.
[[nodiscard]] std::string answer_elsewhere(const Thread& thread, const Conversation& conversation, PostNumber answer);

/// The other topics that it links to or names by number.
[[nodiscard]] std::vector<TopicId> mentioned_topics(const Thread& thread, const Conversation& conversation);

}  // namespace priorfix
