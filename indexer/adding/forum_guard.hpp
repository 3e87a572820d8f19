#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "indexer/adding/waiting_copies.hpp"
#include "indexer/writing/index_writer.hpp"

namespace priorfix {

/// Keeps the threads of one forum out of another that was given the same name.
///
/// Copies for a forum that has threads wait until one of them has the id of a held thread. If that is the same topic
/// they all pass, and if it is another they are all refused, so that no stray thread is left behind. A source that
/// names several hosts is judged once for each.
class ForumGuard {
public:
    using Deliver = std::function<void(ForumId, Copy)>;
    /// Gets what was seen.
    using Refuse = std::function<void(ForumId, const std::string&)>;

    /// REQUIRES: the source has not yet changed the writer's catalog.
    ForumGuard(IndexWriter& writer, Deliver deliver, Refuse refuse)
        : writer_(writer), before_(writer.catalog()), deliver_(std::move(deliver)), refuse_(std::move(refuse)) {}

    void take(ForumId forum, Copy copy);
    void end_file();
    /// Returns false, after a warning, if copies from another host passed only because they share no id with the forum.
    [[nodiscard]] bool end_source();

private:
    enum class Verdict { open, admitted, refused };
    /// A forum of the index, and the address that the copies name.
    using Sender = std::pair<ForumId, std::string>;

    void turn_to(ForumId forum, const std::string& address);
    void judge(const Copy& copy);
    [[nodiscard]] const Forum& forum_before() const;
    [[nodiscard]] bool names_another_host() const;
    void stop_waiting();
    void refuse(const std::string& seen);

    IndexWriter& writer_;
    Catalog before_;
    Deliver deliver_;
    Refuse refuse_;
    std::map<Sender, Verdict> verdicts_;
    Sender current_;
    WaitingCopies waiting_;
    std::optional<std::string> doubt_;  ///< A waiting copy from another host has a held id, and may be another topic.
};

}  // namespace priorfix
