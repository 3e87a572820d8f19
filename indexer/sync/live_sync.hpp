#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/store/sources.hpp"
#include "indexer/report.hpp"
#include "indexer/writing/index_writer.hpp"

namespace priorfix {

struct MirrorOptions {
    bool rechecks_all = false;
    bool allows_mass_removal = false;
};

/// What a source gets for syncing one live forum. It changes `source` as it goes, and throws Error if the forum fails.
struct LiveSync {
    Source& source;
    const std::string& forum_name;  ///< That a new source goes to; empty for the default.
    bool is_named;                  ///< The user gave its address in this run.
    const MirrorOptions& options;
    IndexWriter& writer;
    Report& report;
    /// Remembers `source`, together with the threads written so far. Call it first once the forum has answered as one.
    std::function<void()> save;
    /// Call it while waiting. It commits when that is due.
    std::function<void()> on_wait;
    /// The source may set this while it runs.
    std::function<void()>& before_commit;

    /// Whether a key from the environment is meant for this forum: the user names the forum now, or did so with this
    /// key.
    [[nodiscard]] bool may_send(const std::string& key) const;

    /// Call it once the forum has answered. `key` is empty unless it came from the environment.
    void note_key_from_environment(const std::string& key) const;
};

/// A kind of site that `sync` can copy.
struct LiveSource {
    SiteKind site;
    /// The forum's own address, if `url` is that of a page on a site of this kind.
    std::optional<std::string> (*front_page_of)(const std::string& url, const ForumAccess& access);
    void (*sync)(const LiveSync& run);
};

/// Runs a step when it goes out of scope, also through an exception.
class Finally {
public:
    explicit Finally(std::function<void()> step) : step_(std::move(step)) {}
    Finally(const Finally&) = delete;
    Finally& operator=(const Finally&) = delete;
    ~Finally() { step_(); }

private:
    std::function<void()> step_;
};

}  // namespace priorfix
