#pragma once

#include <functional>
#include <string>

#include "indexer/adding/forum_choice.hpp"
#include "indexer/sync/live_sync.hpp"

namespace priorfix {

/// One run of `sync` over an index. A source that fails goes to the report and its own record, and the rest go on.
class SyncRun {
public:
    /// `adjust` applies what the user said this time to how a forum was asked before.
    SyncRun(IndexWriter& writer, Report& report, MirrorOptions options, std::function<void(ForumAccess&)> adjust);

    /// The forum at `choice.url`. It is remembered once it has answered as one.
    void sync_address(const ForumChoice& choice);
    /// Every remembered source, or those of one forum. Throws Error if there is none.
    void sync_remembered(const std::string& forum_name);

private:
    /// `name` is the forum that a new source goes to; empty for the default.
    void sync_live(Source source, const std::string& name, bool is_named);
    void save(const Source& live);
    void commit_if_due();

    IndexWriter& writer_;
    Report& report_;
    MirrorOptions options_;
    std::function<void(ForumAccess&)> adjust_;
    Sources sources_;
    Stopwatch since_commit_;
    double commit_milliseconds_ = 0;
    std::function<void()> before_commit_;
};

}  // namespace priorfix
