#include "indexer/merging/copy_age.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "common/sites/site.hpp"

namespace priorfix {
namespace {

Age age_by(std::int64_t ours, std::int64_t theirs) {
    if (ours == theirs) return Age::unknown;
    return ours > theirs ? Age::newer : Age::older;
}

Age age_by_views(std::int64_t ours, std::int64_t theirs) {
    return ours > 0 && theirs > 0 ? age_by(ours, theirs) : Age::unknown;
}

/// Goes by the posts that both have, since a post that one lacks may have been deleted.
Age age_by_edits(const Thread& incoming, const Thread& held) {
    std::map<PostId, Timestamp> held_edits;
    for (const auto& post : held.posts) held_edits.emplace(post.id, post.updated_at);
    Timestamp ours = 0;
    Timestamp theirs = 0;
    for (const auto& post : incoming.posts) {
        const auto twin = held_edits.find(post.id);
        if (twin == held_edits.end()) continue;
        ours = std::max(ours, post.updated_at);
        theirs = std::max(theirs, twin->second);
    }
    return age_by(ours, theirs);
}

Age age_by_content(const Thread& incoming, const Thread& held) {
    const auto by_edits = age_by_edits(incoming, held);
    // A few loose posts say nothing of what else the thread had.
    if (incoming.posts_only || held.posts_only) return by_edits;
    const auto by_views = age_by_views(incoming.views, held.views);
    if (by_views != Age::unknown && (by_edits == Age::unknown || by_edits == by_views)) return by_views;
    const auto time_of = [](const Thread& copy) { return is_whole(copy) ? listing_time(copy) : latest_change(copy); };
    return age_by(time_of(incoming), time_of(held));
}

}  // namespace

bool is_whole(const Thread& copy) {
    // Discourse's summary of a topic, and its filter by author, have a shorter stream.
    return copy.stream && std::ssize(*copy.stream) >= copy.posts_count;
}

bool is_made_up(PostId id, const Thread& thread) {
    return id < 0 && site_of(thread.site).numbers_posts;
}

Timestamp latest_change(const Thread& copy) {
    auto latest = std::max(copy.last_posted_at, copy.listed_at);
    for (const auto* post : copy.all_posts()) latest = std::max({latest, post->created_at, post->updated_at});
    return latest;
}

Timestamp listing_time(const Thread& copy) {
    if (copy.listed_at != 0) return copy.listed_at;
    const std::set listed(copy.stream->begin(), copy.stream->end());
    auto latest = copy.last_posted_at;
    for (const auto* post : copy.all_posts()) {
        if (listed.contains(post->id) && !is_made_up(post->id, copy))
            latest = std::max({latest, post->created_at, post->updated_at});
    }
    return latest;
}

Age age_of(const Thread& incoming, const Thread& held, Origin origin) {
    // A cache in front of the forum can serve a stale reply.
    if (origin == Origin::live) return age_by_edits(incoming, held) == Age::older ? Age::older : Age::newer;
    const auto age = age_by_content(incoming, held);
    return age == Age::unknown && origin == Origin::saved_before_sync ? Age::older : age;
}

Age age_of(const Thread& copy, Withdrawal withdrawal) {
    // A topic can be restored without a new post. Files that were copied together have about the same time.
    constexpr Timestamp day = 86'400'000;
    const bool has_views = copy.views > 0 && withdrawal.views > 0;
    const bool has_file = withdrawal.saved_at != 0;
    if (has_views ? copy.views > withdrawal.views : has_file && copy.read_at > withdrawal.saved_at + day)
        return Age::newer;
    for (const auto age : {age_by(latest_change(copy), withdrawal.at), age_by_views(copy.views, withdrawal.views)}) {
        if (age != Age::unknown) return age;
    }
    return has_file && copy.read_at < withdrawal.saved_at ? Age::older : Age::unknown;
}

}  // namespace priorfix
