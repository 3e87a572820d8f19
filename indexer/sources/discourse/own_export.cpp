#include "indexer/sources/discourse/own_export.hpp"

#include <algorithm>
#include <map>

#include "common/thread/topic_json.hpp"
#include "indexer/sources/markup.hpp"

namespace priorfix {
namespace {

using Usernames = std::map<std::int64_t, std::string>;

Post read_raw_post(const json::Value& source, const Usernames& usernames, Timestamp read_at) {
    constexpr std::int64_t moderator_action = 2;
    Post post{.id = json::integer(source, "id"),
              .number = json::integer(source, "post_number"),
              .created_at = read_time(source, "created_at"),
              .read_at = read_at};
    post.updated_at = read_time(source, "updated_at", post.created_at);
    if (post.id == 0) post.id = -post.number;
    if (json::flag(source, "hidden") || read_time(source, "deleted_at") != 0 ||
        json::integer(source, "post_type") > moderator_action) {
        post.kind = PostKind::withdrawn;
        return post;
    }
    if (const auto user = usernames.find(json::integer(source, "user_id")); user != usernames.end())
        post.username = user->second;
    post.reply_to = json::integer(source, "reply_to_post_number");
    post.likes = json::integer(source, "like_count");
    post.cooked = render_markdown(json::text(source, "raw"));
    return post;
}

Copy read_raw_topic(const json::Value& topic, const Usernames& usernames, Timestamp read_at) {
    Copy copy{{.id = json::integer(topic, "id"),
               .title = json::text(topic, "title"),
               .slug = json::text(topic, "slug"),
               .category_id = json::integer(topic, "category_id"),
               .tags = read_tags(topic),
               .created_at = read_time(topic, "created_at"),
               .read_at = read_at,
               .views = json::integer(topic, "views"),
               .closed = json::flag(topic, "closed"),
               .archived = json::flag(topic, "archived")}};
    if (copy.thread.id <= 0) throw Error(Fault::bad_input, "it has no \"id\"");
    copy.withheld = json::text(topic, "archetype") == "private_message";
    if (copy.withheld) return copy;
    std::map<PostId, Post> posts;
    for (const auto& source : json::items(topic, "posts")) {
        if (auto post = read_raw_post(source, usernames, read_at); post.number > 0) posts[post.id] = std::move(post);
    }
    if (posts.empty()) throw Error(Fault::bad_input, "it has no numbered posts");
    copy.thread.set_posts_by_id(std::move(posts));
    return copy;
}

}  // namespace

bool is_own_export(const json::Value& object) {
    return std::ranges::any_of(json::items(object, "topics"), [](const json::Value& topic) {
        const auto posts = json::items(topic, "posts");
        return !posts.empty() && json::member(posts.front(), "raw").IsString();
    });
}

Shape read_own_export(const json::Value& object, Timestamp read_at) {
    Usernames usernames;
    for (const auto& user : json::items(object, "users"))
        usernames[json::integer(user, "id")] = json::text(user, "username");
    Shape shape;
    for (const auto& topic : json::items(object, "topics")) {
        try {
            shape.copies.push_back(read_raw_topic(topic, usernames, read_at));
        } catch (const Error& error) {
            shape.failures.push_back("topic " + std::to_string(json::integer(topic, "id")) + ": " + error.what());
        }
    }
    return shape;
}

}  // namespace priorfix
