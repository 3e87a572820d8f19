#include "indexer/sync/topic_updater.hpp"

#include <algorithm>

#include "common/text/strings.hpp"
#include "indexer/sync/fetch_topic.hpp"

namespace priorfix {

void TopicUpdater::update(TopicId id) {
    if (!asked_.insert(id).second) return;
    fetch(id);
    report_.progress.advance(1);
    if (missing_.contains(id) && missing_.size() % suspiciously_many == 0) confirm_forum_works();
}

bool TopicUpdater::is_still_missing(TopicId id) {
    missing_.erase(id);
    fetch(id);
    return missing_.contains(id);
}

void TopicUpdater::fetch(TopicId id) {
    const auto name = url_ + "/t/" + std::to_string(id);
    FetchedTopic topic;
    try {
        topic = fetch_topic(client_, id);
    } catch (const ForumClosed&) {
        throw;
    } catch (const Error& error) {
        if (error.fault() != Fault::forum_unusable && error.fault() != Fault::bad_input) throw;
        failed_.insert(id);
        confirm_forum_works();
        return report_.fail(name + ": " + error.what() + "; the next sync tries it again");
    }
    switch (topic.kind) {
        case FetchedTopic::Kind::whole:
            last_served_ = id;
            return store(std::move(topic.thread), topic.cached);
        case FetchedTopic::Kind::withheld:
            writer_.remove_for_good({forum_, id});
            return;
        case FetchedTopic::Kind::missing:
            missing_.insert(id);
            return;
        case FetchedTopic::Kind::barred:
            if (last_served_ == 0) confirm_forum_works();
            return report_.skip(name + ": robots.txt disallows it");
    }
}

void TopicUpdater::store(Thread thread, bool cached) {
    const ThreadKey key{forum_, thread.id};
    // An unlisted topic stays only if the user added it as such.
    const bool is_hidden = thread.unlisted && !held(thread.id).value_or(Thread{}).unlisted;
    if (is_hidden || categories_.is_restricted(thread.category_id)) {
        writer_.remove_for_good(key);
    } else {
        writer_.add(forum_, std::move(thread), cached && held(key.topic) ? Origin::saved : Origin::live);
    }
}

void TopicUpdater::confirm_forum_works() {
    constexpr std::size_t max_witnesses = 3;
    std::vector<TopicId> witnesses;
    if (last_served_ != 0) witnesses.push_back(last_served_);
    const auto front_page = read_list_page(client_, latest_route, ListOrder::bumped, 0);
    for (const auto& row : front_page.rows) {
        if (!missing_.contains(row.id) && !failed_.contains(row.id)) witnesses.push_back(row.id);
    }
    if (witnesses.empty() && !front_page.rows.empty()) witnesses.push_back(front_page.rows.front().id);
    witnesses.resize(std::min(witnesses.size(), max_witnesses));

    std::string problem = "it lists none";
    for (const auto id : witnesses) {
        const auto reply = client_.get("/t/" + std::to_string(id) + ".json");
        if (reply.ok() && contains(reply.body, "\"post_stream\"")) {
            last_served_ = id;
            return;
        }
        problem = reply.ok() ? "a reply is something else" : reply.problem;
    }
    throw Error(Fault::forum_unusable, "the forum is not serving topics, so none was removed: " + problem);
}

}  // namespace priorfix
