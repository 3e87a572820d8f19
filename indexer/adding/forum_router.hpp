#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "indexer/adding/forum_choice.hpp"
#include "indexer/adding/waiting_copies.hpp"

namespace priorfix {

/// Decides which forum the threads of one source belong to.
///
/// Many Discourse topics name no host, so they wait until one does. A file is never split between forums, but a file
/// that names another host than its neighbours goes to that host's forum, since topic ids would collide. A thread that
/// names its own forum, as a line of `export` or a GitHub issue does, goes there by itself. An issue that names none
/// goes with the others of its file.
class ForumRouter {
public:
    using Deliver = std::function<void(ForumId, Copy)>;
    /// Gets a message that names the file.
    using Refuse = std::function<void(const std::string&)>;

    /// `path` is the source's, and `known_forum` is where it went in an earlier run.
    ForumRouter(Catalog& catalog, ForumChoice choice, std::string path, std::optional<ForumId> known_forum,
                Deliver deliver, Refuse refuse)
        : catalog_(catalog),
          choice_(std::move(choice)),
          path_(std::move(path)),
          deliver_(std::move(deliver)),
          refuse_(std::move(refuse)),
          known_forum_(known_forum),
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
    void deliver(ForumId forum, Copy copy);
    [[nodiscard]] ForumId forum_named_after_path();
    void release_nameless();

    Catalog& catalog_;
    ForumChoice choice_;
    std::string path_;
    Deliver deliver_;
    Refuse refuse_;
    std::optional<ForumId> known_forum_;
    std::optional<ForumId> source_forum_;
    std::optional<ForumId> file_forum_;
    std::optional<ForumId> guessed_forum_;
    std::map<std::string, ForumId> named_forums_;
    std::set<ForumId> named_in_file_;
    WaitingCopies waiting_;
    WaitingCopies nameless_;       ///< Issues and questions of this file that name no repository or site.
    std::string nameless_series_;  ///< The only files of the source that may go to a forum named after its path.
};

}  // namespace priorfix
