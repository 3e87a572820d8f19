#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "indexer/adding/waiting_copies.hpp"
#include "indexer/writing/index_writer.hpp"

namespace priorfix {

/// Keeps the threads of one forum out of another that was given the same name.
///
/// Copies for a forum that has threads wait until one of them has the id of a held thread. If that is the same topic
/// they all pass, and if it is another they are all refused, so that no stray thread is left behind. Without such a
/// topic they pass only if nothing speaks against them: another host, or a forum that was only guessed from a file's
/// name. A source that names several hosts is judged once for each.
class ForumGuard {
public:
    using Deliver = std::function<void(ForumId, Copy)>;
    /// Gets what was seen, and what to do about it.
    using Refuse = std::function<void(const std::string&)>;

    /// `given_url` is the user's --url. REQUIRES: the source has not yet changed the writer's catalog.
    ForumGuard(IndexWriter& writer, std::string given_url, Deliver deliver, Refuse refuse)
        : writer_(writer),
          before_(writer.catalog()),
          given_url_(std::move(given_url)),
          deliver_(std::move(deliver)),
          refuse_(std::move(refuse)) {}

    void take(ForumId forum, Copy copy);
    void end_file();
    void end_source();

private:
    enum class Verdict { open, admitted, refused };
    /// A forum of the index, and the address that the copies name.
    using Sender = std::pair<ForumId, std::string>;

    void turn_to(ForumId forum, const std::string& address);
    void judge(const Copy& copy);
    [[nodiscard]] const Forum& forum_before() const;
    [[nodiscard]] bool names_another_host() const;
    void stop_waiting();
    void refuse(const std::string& message);

    IndexWriter& writer_;
    Catalog before_;
    std::string given_url_;
    Deliver deliver_;
    Refuse refuse_;
    std::map<Sender, Verdict> verdicts_;
    Sender current_;
    WaitingCopies waiting_;
    bool is_guessed_ = false;
    bool is_discourse_ = false;
    /// The last thread that was compared, since its pages come one after another.
    std::pair<ThreadKey, std::optional<Thread>> last_held_;
};

}  // namespace priorfix
