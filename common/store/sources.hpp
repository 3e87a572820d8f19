#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/store/schema.hpp"
#include "common/store/shard_assignment.hpp"
#include "common/thread/timestamp.hpp"

namespace priorfix {

/// Where the sync of a live forum stands. Losing it only costs a walk through the forum's lists.
struct Bookmark {
    Timestamp surveyed_at = 0;  ///< When every list was last read to its end.
    /// By category, with 0 for /latest: the bump up to which that list is caught up, by the forum's clock.
    std::map<std::int64_t, Timestamp> bumps;
    PostId newest_post = 0;
    std::int64_t next_page = 0;  ///< The rotation through /latest goes on here.
    TopicId last_rechecked = 0;  ///< The rotation through the topics goes on below this.
    std::set<TopicId> to_retry;
    std::set<TopicId> off_latest;             ///< They exist, though /latest leaves them out.
    std::set<std::int64_t> shown_categories;  ///< Those that /latest shows; the others may be muted.
};

/// How a live forum is asked. It never holds a key.
struct ForumAccess {
    std::int64_t pause_microseconds = 0;  ///< Between requests; 0 is the default.
    std::int64_t timeout_seconds = 0;     ///< 0 is the default.
    std::string key_file;
    bool key_in_environment = false;
    bool ignores_robots = false;
};

/// A live forum or some files, which `sync` keeps up with.
struct Source {
    std::string url;                 ///< Of a live forum, as the user gave it; otherwise empty.
    std::vector<std::string> paths;  ///< Absolute: a folder, a file, or files whose forum is settled together.
    ForumId forum = 0;
    bool forum_was_given = false;  ///< If not, a file that names another host goes to that host's forum.

    ShardAssignment share;
    Timestamp last_success = 0;
    Timestamp last_failure = 0;
    std::string last_error;  ///< Empty unless the last attempt failed.
    std::int64_t failures_in_a_row = 0;

    std::set<std::int64_t> file_stamps;  ///< Of the files that were read without a fault.
    ForumAccess access;
    Bookmark bookmark;

    [[nodiscard]] bool is_live() const { return !url.empty(); }
    /// Its address or its first path, which is also how a user names it.
    [[nodiscard]] const std::string& location() const { return is_live() ? url : paths.front(); }
    /// An empty `error` is a success.
    void note_attempt(const std::string& error);
};

using Sources = std::vector<Source>;

[[nodiscard]] std::string pack_sources(const Sources& sources);
[[nodiscard]] Sources unpack_sources(std::string json);

/// What a search should say about sources that keep failing; empty if none does.
[[nodiscard]] std::string staleness_notice(const Sources& sources);

}  // namespace priorfix
