#pragma once

#include <functional>
#include <map>
#include <vector>

#include "common/store/schema.hpp"
#include "common/thread/thread.hpp"

namespace priorfix {

/// Joins the single posts and post pages of a thread before it is written. Merging each into the index by itself
/// would copy the growing thread once for every post.
class PostGatherer {
public:
    using Deliver = std::function<void(ForumId, Thread)>;

    explicit PostGatherer(Deliver deliver) : deliver_(std::move(deliver)) {}

    /// What may be a whole topic is delivered at once, after the posts that came before it. `came_before` says that
    /// this run has delivered a copy of it already.
    void take(ForumId forum, Thread copy, bool came_before);
    void release(ThreadKey key);
    void release_all();

private:
    Deliver deliver_;
    std::map<ThreadKey, std::vector<Thread>> waiting_;
    std::size_t bytes_since_release_ = 0;
};

}  // namespace priorfix
