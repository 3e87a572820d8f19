#include "indexer/adding/prune.hpp"

#include <set>

namespace priorfix {

void prune_forums(const std::vector<SourceOutcome>& outcomes, IndexWriter& writer, Sources& remembered) {
    std::set<ForumId> forums;
    for (const auto& outcome : outcomes)
        forums.insert(outcome.forums_with_threads.begin(), outcome.forums_with_threads.end());
    for (const auto forum : forums) {
        for (const auto& held : writer.threads_of(forum)) {
            if (!writer.has_seen({forum, held.id})) writer.remove({forum, held.id});
        }
    }
    std::erase_if(remembered, [&](const Source& source) { return !source.is_live() && forums.contains(source.forum); });
}

}  // namespace priorfix
