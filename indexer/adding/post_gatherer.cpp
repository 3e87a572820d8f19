#include "indexer/adding/post_gatherer.hpp"

#include <utility>

#include "common/limits.hpp"
#include "indexer/merging/merge.hpp"
#include "indexer/merging/topic_identity.hpp"

namespace priorfix {
namespace {

constexpr std::size_t max_gathered_bytes = 64 * limits::mebibyte;

/// Neighbours with neighbours, which keeps their order and copies each post only a few times.
Thread merge_in_pairs(std::vector<Thread> parts) {
    for (std::size_t step = 1; step < parts.size(); step *= 2) {
        for (std::size_t at = 0; at + step < parts.size(); at += 2 * step) {
            parts[at] = merge_threads(parts[at], std::exchange(parts[at + step], {}), Origin::saved);
        }
    }
    return std::move(parts.front());
}

}  // namespace

void PostGatherer::take(ForumId forum, Thread copy, bool came_before) {
    const ThreadKey key{forum, copy.id};
    const auto held = copy.posts.size() + copy.unshown.size();
    const auto listed = copy.stream ? copy.stream->size() : 0;
    const bool is_part = copy.posts_only || listed > held || (!copy.stream && (came_before || copy.post(1) == nullptr));
    if (!is_part) {
        release(key);
        return deliver_(forum, std::move(copy));
    }
    // Parts of two topics must reach the writer apart, so that it can refuse the second.
    if (const auto parts = waiting_.find(key);
        parts != waiting_.end() && compare_identity(parts->second.front(), copy) == Identity::other) {
        release(key);
    }
    bytes_since_release_ += sizeof(Thread) + held * sizeof(Post) + listed * sizeof(PostId) + copy.cooked_bytes();
    waiting_[key].push_back(std::move(copy));
    if (bytes_since_release_ >= max_gathered_bytes) release_all();
}

void PostGatherer::release(ThreadKey key) {
    if (auto parts = waiting_.extract(key)) deliver_(key.forum, merge_in_pairs(std::move(parts.mapped())));
}

void PostGatherer::release_all() {
    while (!waiting_.empty()) release(waiting_.begin()->first);
    bytes_since_release_ = 0;
}

}  // namespace priorfix
