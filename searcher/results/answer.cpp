#include "searcher/results/answer.hpp"

#include <algorithm>
#include <optional>

#include "common/thread/topic_link.hpp"

namespace priorfix {
namespace {

std::optional<Answer> accepted_answer(const Forum& forum, const Thread& thread) {
    for (const auto number : thread.accepted) {
        if (const auto* post = thread.post(number))
            return Answer{AnswerKind::accepted, show_post(forum, thread, *post), forum.url};
    }
    return std::nullopt;
}

std::optional<Answer> linked_answer(const std::vector<Shard>& shards, const Forum& from, const std::string& url) {
    const auto link = parse_topic_link(url);
    if (!link) return std::nullopt;
    for (const auto& shard : shards) {
        const auto* named =
            link->forum_url.empty() ? shard.catalog.named(from.name) : shard.catalog.at_address(link->forum_url);
        const auto* forum = named != nullptr ? named : shard.catalog.named(from.name);
        const auto id = forum == nullptr ? std::nullopt : shard.find({forum->id, link->id});
        if (!id) continue;
        const auto target = shard.record(*id).thread;
        // An unknown host may be this forum's old address or another forum, which has the same ids. The slug tells.
        if (named == nullptr && (link->slug.empty() || link->slug != target.slug)) continue;
        auto answer = accepted_answer(*forum, target);
        if (!answer) continue;
        answer->kind = AnswerKind::linked;
        answer->source = {forum->name, target.id, target.title};
        return answer;
    }
    return std::nullopt;
}

}  // namespace

StoredThread::StoredThread(const Shard& shard, Xapian::docid id) {
    auto record = shard.record(id);
    forum = &shard.catalog.at(record.forum);
    thread = std::move(record.thread);
    digest = Digest::unpack(shard.value(id, schema::slot::digest));
}

void ThreadBatch::fetch_records() const {
    for (std::size_t i = 0; i < shards_.size(); ++i) shards_[i].prefetch(schema::slot::record, keys_[i]);
}

void ThreadBatch::fetch_stored_threads() const {
    fetch_records();
    for (std::size_t i = 0; i < shards_.size(); ++i) shards_[i].prefetch(schema::slot::digest, keys_[i]);
}

std::optional<Answer> choose_answer(const std::vector<Shard>& shards, const StoredThread& stored) {
    const auto& [forum, thread, digest] = stored;
    if (auto linked = linked_answer(shards, *forum, digest.answer_elsewhere)) return linked;
    if (thread.solved()) return accepted_answer(*forum, thread);
    const auto* likely = thread.post(digest.likely_answer);
    if (likely == nullptr) return std::nullopt;
    return Answer{AnswerKind::likely, show_post(*forum, thread, *likely), forum->url};
}

Result describe_thread(const std::vector<Shard>& shards, const StoredThread& stored) {
    const auto& [forum, thread, digest] = stored;
    return {.forum = forum->name,
            .forum_url = forum->url,
            .topic_id = thread.id,
            .title = thread.title,
            .url = forum->link_to(thread),
            .created_at = thread.created_at,
            .last_posted_at = thread.last_post_time(),
            .replies = thread.replies(),
            .likes = thread.all_likes(),
            .views = std::max<std::int64_t>(thread.views, 0),
            .solved = thread.solved(),
            .snippet = digest.snippet,
            .versions = digest.versions,
            .answer = choose_answer(shards, stored)};
}

}  // namespace priorfix
