#include "indexer/upkeep/export.hpp"

#include <optional>
#include <utility>

#include "common/thread/topic_json.hpp"

namespace priorfix {
namespace {

struct ForumTopics {
    std::size_t shard = 0;
    Forum forum;
    std::vector<TopicId> topics;
};

std::vector<ForumTopics> list_topics(const Shards& shards, const std::string& forum_name) {
    std::vector<ForumTopics> forums;
    for (std::size_t at = 0; at < shards.size(); ++at) {
        const auto& catalog = shards[at].catalog;
        for (const auto& forum : catalog.forums) {
            if (forum_name.empty() || catalog.named(forum_name) == &forum)
                forums.push_back({at, forum, shards[at].topics_of(forum.id)});
        }
    }
    if (forums.empty() && !forum_name.empty()) static_cast<void>(shards.front().catalog.require(forum_name));
    return forums;
}

std::string exported_line(const Thread& thread, const Forum& forum, bool with_categories) {
    json::Writer out;
    out.object([&] {
        write_topic_fields(out, thread, TopicForm::whole);
        out.key("priorfix_forum").object([&] {
            out.field("name", forum.name).field_if_set("url", forum.url);
            if (!with_categories) return;
            out.objects("categories", forum.categories, [&](const Category& category) {
                out.field("id", category.id).field_if_set("parent_category_id", category.parent);
                out.field("name", category.name).field("slug", category.slug);
            });
        });
    });
    return out.str() + '\n';
}

}  // namespace

void export_threads(Index& index, const std::string& forum_name, Report& report,
                    const std::function<void(std::string_view)>& write) {
    for (const auto& listed : index.read([&](const Shards& shards) { return list_topics(shards, forum_name); })) {
        bool is_first = true;
        for (const auto topic : listed.topics) {
            std::optional<Thread> thread;
            try {
                // Each is a read of its own, so that a writer overtaking it does not start the output again.
                thread = index.read([&](const Shards& shards) {
                    const auto& shard = shards[listed.shard];
                    const auto id = shard.find({listed.forum.id, topic});
                    return id ? std::optional(shard.record(*id).thread) : std::nullopt;
                });
            } catch (const Error& error) {
                if (error.fault() != Fault::index_damaged) throw;
                report.fail(listed.forum.name + ':' + std::to_string(topic) + ": " + error.what());
            }
            if (thread) write(exported_line(*thread, listed.forum, std::exchange(is_first, false)));
        }
    }
}

}  // namespace priorfix
