#include <map>
#include <span>

#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"
#include "indexer/analysis/conversation.hpp"

namespace priorfix {
namespace {

const Pattern thanks{"", R"(\b(?:thanks?|thx|cheers|appreciate)\b)"};
const Pattern confirmation{
    "",
    R"(\b(?:(?:that|this|it|which) (?:really )?(?:worked|works|fixed|solved|did it|does it|helped|was it)|works? (?:now|perfectly|great|fine|well|like a charm)|working (?:now|fine|perfectly)|now (?:it )?works|did the trick|(?:problem|issue) (?:is )?(?:solved|fixed)|exactly what|you(?:'re| are| were) right|perfect|solved|that's it)\b)"};
const Pattern own_fix{
    "",
    R"(\b(?:i(?:'ve| have| finally| just)* (?:solved|fixed|figured|found (?:the|a|it|out))|figured (?:it )?out|never ?mind|turn(?:s|ed) out|the (?:problem|issue) was|my (?:bad|mistake|fault)))"};
const Pattern hesitation{"", R"(\b(?:however|but|(?:will|'ll) (?:try|check|look|test|give))\b|\?)"};
const Pattern rejection{
    "",
    R"(\b(?:still|unfortunately|(?:does|did|is|has)(?:n't| not) (?:work|help|solve|fix)\w*|not (?:working|solved)|no luck|same (?:error|problem|issue))\b)"};

// Votes for a reply. It is named once it has `enough` and leads the rest.
constexpr int confirmed = 4;
constexpr int thanked = 3;
constexpr int hesitantly = -2;
constexpr int clearly_most_liked = 3;
constexpr int most_liked = 1;
constexpr int enough = 3;

using Turns = std::span<const Turn>;

/// Whom the last of `turns` is speaking to; null if that is not clear.
const Post* addressee(Turns turns, const std::string& asker) {
    const auto& speaking = turns.back();
    const auto earlier = turns.first(turns.size() - 1);
    for (auto turn = earlier.rbegin(); turn != earlier.rend(); ++turn) {
        if (turn->post->username == asker) continue;
        const bool mentioned = speaking.addressed == 0 && contains(speaking.prose, '@' + lowered(turn->post->username));
        if (turn->post->number == speaking.addressed || mentioned) return turn->post;
    }
    // Otherwise it is the replies since the asker last spoke, if they are one person's.
    const Post* only = nullptr;
    for (auto turn = earlier.rbegin(); turn != earlier.rend(); ++turn) {
        if (turn->post->username == asker && only != nullptr) break;
        if (turn->post->username == asker) continue;
        if (only != nullptr && only->username != turn->post->username) return nullptr;
        if (only == nullptr || turn->post->likes > only->likes) only = turn->post;
    }
    return only;
}

/// Earlier thanks are only manners: the asker went on asking.
void vote_by_last_word(Turns replies, const std::string& asker, std::map<PostNumber, int>& votes) {
    while (!replies.empty() && replies.back().post->username != asker) replies = replies.first(replies.size() - 1);
    if (replies.empty()) return;
    const auto& last = replies.back();
    constexpr std::size_t shortest_account = 60;
    const bool rejects = rejection.matches(last.prose);
    if (own_fix.matches(last.prose) && (last.prose.size() >= shortest_account || last.has_code)) {
        votes[last.post->number] += confirmed + (rejects ? hesitantly : 0);
        return;
    }
    const auto* target = addressee(replies, asker);
    if (target == nullptr) return;
    const int warmth = confirmation.matches(last.prose) ? confirmed : thanks.matches(last.prose) ? thanked : 0;
    if (rejects) {
        votes[target->number] += hesitantly;
    } else if (warmth > 0) {
        votes[target->number] += warmth + (hesitation.matches(last.prose) || last.has_code ? hesitantly : 0);
    }
}

void vote_by_likes(Turns replies, std::map<PostNumber, int>& votes) {
    const Post* best = nullptr;
    std::int64_t runner_up = 0;
    for (const auto& turn : replies) {
        const bool leads = best == nullptr || turn.post->likes > best->likes;
        runner_up = std::max(runner_up, leads ? (best == nullptr ? 0 : best->likes) : turn.post->likes);
        if (leads) best = turn.post;
    }
    if (best == nullptr || best->likes <= runner_up) return;
    votes[best->number] +=
        best->likes - runner_up >= 2 && best->likes / 2 >= runner_up ? clearly_most_liked : most_liked;
}

}  // namespace

PostNumber likely_answer(const Conversation& conversation, PostNumber asking) {
    const auto question = std::ranges::find(conversation, asking, [](const Turn& turn) { return turn.post->number; });
    if (question == conversation.end()) return 0;
    const Turns replies(question + 1, conversation.end());
    std::map<PostNumber, int> votes;
    if (!question->post->username.empty()) vote_by_last_word(replies, question->post->username, votes);
    // In a thread about something else, likes may be for anything.
    if (asking == 1) vote_by_likes(replies, votes);

    const auto best = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    if (best == votes.end() || best->second < enough) return 0;
    const auto rivals = std::ranges::count_if(votes, [&](const auto& vote) { return vote.second >= enough; });
    return rivals == 1 ? best->first : 0;
}

}  // namespace priorfix
