#include "indexer/writing/merge.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "common/sites/site.hpp"
#include "common/text/hash.hpp"
#include "common/thread/numbering.hpp"
#include "common/thread/topic_json.hpp"

namespace priorfix {
namespace {

using PostsById = std::map<PostId, const Post*>;

PostsById posts_by_id(const Thread& thread) {
    PostsById posts;
    for (const auto* post : thread.all_posts()) posts.emplace(post->id, post);
    return posts;
}

std::set<PostId> listed_in_stream(const Thread& thread) {
    return thread.stream ? std::set(thread.stream->begin(), thread.stream->end()) : std::set<PostId>();
}

/// The copy cannot have been saved before this.
Timestamp latest_event(const Thread& thread) {
    auto latest = thread.last_posted_at;
    for (const auto& [id, post] : posts_by_id(thread)) latest = std::max({latest, post->created_at, post->updated_at});
    return latest;
}

bool lacks_a_later_post(const Thread& copy, const Thread& other) {
    const auto listed = listed_in_stream(copy);
    const auto own = posts_by_id(copy);
    const auto latest = latest_event(copy);
    const auto highest = std::max(copy.highest_post_number, copy.posts.empty() ? 0 : copy.posts.back().number);
    return std::ranges::any_of(other.posts, [&](const Post& post) {
        return !own.contains(post.id) && !listed.contains(post.id) && post.number > highest &&
               post.created_at >= latest;
    });
}

/// A forum can restore a post without editing it, so what it serves now outranks the note that the post had gone.
bool is_later_edit(const Post& held, const Post& incoming, Origin origin) {
    return held.updated_at > incoming.updated_at && (origin == Origin::saved || held.is_public());
}

/// Positive if `incoming` was saved after `held`, negative if before, 0 if their content does not tell.
int compare_age(const Thread& incoming, const Thread& held, Origin origin) {
    int edits = 0;
    const auto held_posts = posts_by_id(held);
    for (const auto& [id, post] : posts_by_id(incoming)) {
        const auto other = held_posts.find(id);
        if (other == held_posts.end()) continue;
        if (post->updated_at > other->second->updated_at) ++edits;
        if (is_later_edit(*other->second, *post, origin)) --edits;
    }
    if (origin == Origin::live) return edits < 0 ? -1 : 1;
    if (edits != 0 || incoming.posts_only || held.posts_only) return edits;
    // Views only grow, so a copy without the last reply is older unless more people have read it.
    if (lacks_a_later_post(incoming, held)) return incoming.views > held.views ? 1 : -1;
    if (lacks_a_later_post(held, incoming)) return held.views > incoming.views ? -1 : 1;
    if (incoming.views == 0 || held.views == 0 || incoming.views == held.views) return 0;
    return incoming.views > held.views ? 1 : -1;
}

Thread merge_topic_fields(const Thread& newer, const Thread& older) {
    const bool newer_leads = !newer.posts_only || older.posts_only;
    Thread merged = newer_leads ? newer : older;
    const Thread& other = newer_leads ? older : newer;
    if (merged.title.empty()) merged.title = other.title;
    if (merged.slug.empty()) merged.slug = other.slug;
    if (merged.category_id == 0) merged.category_id = other.category_id;
    if (merged.created_at == 0) merged.created_at = other.created_at;
    if (!merged.stream) merged.stream = other.stream;
    merged.read_at = std::max(newer.read_at, older.read_at);
    return merged;
}

/// A topic that names its answers names them all. Any other copy only speaks for the posts that it holds.
std::vector<PostNumber> merge_accepted(const Thread& newer, const Thread& older, Origin origin) {
    auto accepted = newer.accepted;
    if (!newer.posts_only && (newer.solved() || origin == Origin::live)) return accepted;
    for (const auto number : older.accepted) {
        if (newer.post(number) == nullptr) accepted.push_back(number);
    }
    return accepted;
}

Post tombstone_of(const Post& post) {
    return {.id = post.id,
            .number = post.number,
            .kind = PostKind::withdrawn,
            .created_at = post.created_at,
            .updated_at = post.updated_at + 1,
            .read_at = post.read_at};
}

Thread merge_numbered_alike(const Thread& held, const Thread& incoming, Origin origin) {
    const int age = compare_age(incoming, held, origin);
    const bool incoming_is_newer = age != 0 ? age > 0 : incoming.read_at >= held.read_at;
    const Thread& newer = incoming_is_newer ? incoming : held;
    const Thread& older = incoming_is_newer ? held : incoming;

    Thread merged = merge_topic_fields(newer, older);
    merged.accepted = merge_accepted(newer, older, origin);
    merged.excerpts = newer.excerpts;
    merged.excerpts.insert(older.excerpts.begin(), older.excerpts.end());

    std::map<PostId, Post> posts;
    for (const auto& [id, post] : posts_by_id(newer)) posts.emplace(id, *post);
    const auto listed = listed_in_stream(newer);
    const auto newer_as_of = latest_event(newer);
    for (const auto& [id, post] : posts_by_id(older)) {
        if (const auto rival = posts.find(id); rival != posts.end()) {
            if (is_later_edit(*post, rival->second, origin)) rival->second = *post;
            continue;
        }
        // A few posts cannot show which copy is older, so a stream only speaks for posts that existed in its time.
        const bool existed = origin == Origin::live || !older.posts_only || post->created_at < newer_as_of;
        const bool deleted = newer.stream && !listed.contains(id) && existed && post->kind != PostKind::withdrawn;
        posts.emplace(id, deleted ? tombstone_of(*post) : *post);
    }

    if (merged.stream && !newer.stream) {
        const auto known = listed_in_stream(merged);
        for (const auto& [id, post] : posts) {
            if (post.kind != PostKind::withdrawn && !known.contains(id)) merged.stream->push_back(id);
        }
    }
    merged.set_posts_by_id(std::move(posts));
    return merged;
}

}  // namespace

Thread merge_threads(const Thread& held, const Thread& incoming, Origin origin) {
    // A file's time may go back, as in a checkout, so the note that was read last is the one that counts.
    if (incoming.site == SiteKind::notes) return incoming.read_at >= held.read_at ? incoming : held;
    if (site_of(incoming.site).numbers_posts) return merge_numbered_alike(held, incoming, origin);
    auto ours = held;
    auto theirs = incoming;
    number_by_date({&ours, &theirs});
    auto merged = merge_numbered_alike(ours, theirs, origin);
    if (merged.closed && merged.closed_by.empty()) merged.closed_by = std::max(held.closed_by, incoming.closed_by);
    number_by_date({&merged});
    return merged;
}

std::uint64_t fingerprint_of(const Thread& thread) {
    return hash_text(write_topic(thread, TopicForm::for_comparing));
}

}  // namespace priorfix
