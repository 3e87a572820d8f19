#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "indexer/adding/forum_choice.hpp"
#include "indexer/adding/waiting_copies.hpp"
#include "indexer/sources/copy.hpp"

namespace priorfix {

/// Decides which forum the threads of one source belong to.
///
/// Many threads name no host, so they wait until one does. A file is never split between forums, but a file that names
/// another host than its neighbours goes to that host's forum, since topic ids would collide. Only a thread that
/// names its own forum, as a line of `export` or a GitHub issue does, goes there by itself.
class ForumRouter {
public:
    using Deliver = std::function<void(ForumId, Copy)>;

    /// `known_forum` is where the source went in an earlier run.
    ForumRouter(Catalog& catalog, ForumChoice choice, std::string fallback_name, std::optional<ForumId> known_forum,
                Deliver deliver)
        : catalog_(catalog),
          choice_(std::move(choice)),
          fallback_name_(std::move(fallback_name)),
          deliver_(std::move(deliver)),
          source_forum_(known_forum) {}

    /// Throws Error for an exported thread that cannot go where it says.
    void take(Copy copy);
    void end_file();
    void end_source();
    /// That of its first thread.
    [[nodiscard]] std::optional<ForumId> source_forum() const { return source_forum_; }

private:
    void take_named(Copy copy);
    void settle(const std::string& url);
    void release(ForumId forum);

    Catalog& catalog_;
    ForumChoice choice_;
    std::string fallback_name_;
    Deliver deliver_;
    std::optional<ForumId> source_forum_;
    std::optional<ForumId> file_forum_;
    std::map<std::string, ForumId> named_forums_;
    WaitingCopies waiting_;
};

}  // namespace priorfix
