#include "common/thread/numbering.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace priorfix {
namespace {

std::map<PostNumber, const Post*> posts_by_number(const Thread& thread) {
    std::map<PostNumber, const Post*> posts;
    for (const auto* post : thread.all_posts()) posts.emplace(post->number, post);
    return posts;
}

std::map<PostId, PostNumber> numbers_by_id(const std::vector<Thread*>& copies) {
    // Posts that are not shown come last, so that they leave no gap.
    using Place = std::tuple<bool, bool, Timestamp, PostId, bool, Timestamp, PostId>;
    std::map<PostId, Place> places;
    std::map<PostId, PostNumber> numbers;
    for (const auto* copy : copies) {
        const auto posts = posts_by_number(*copy);
        for (const auto& [number, post] : posts) {
            if (number == 1) numbers[post->id] = 1;
            const auto parent = posts.find(post->reply_to);
            const auto* top = parent == posts.end() ? post : parent->second;
            places[post->id] = {!post->is_public(), top->number != 1, top->created_at, top->id,
                                top != post,        post->created_at, post->id};
        }
    }
    std::vector<Place> order;
    order.reserve(places.size());
    for (const auto& entry : places) order.push_back(entry.second);
    std::ranges::sort(order);
    PostNumber last = 1;
    for (const auto& place : order) {
        if (numbers.try_emplace(std::get<6>(place), last + 1).second) ++last;
    }
    return numbers;
}

}  // namespace

void number_by_date(const std::vector<Thread*>& copies) {
    const auto numbers = numbers_by_id(copies);
    for (auto* copy : copies) {
        std::map<PostNumber, PostNumber> renumbered;
        for (const auto* post : copy->all_posts()) renumbered[post->number] = numbers.at(post->id);
        for (auto& number : copy->accepted) number = renumbered[number];
        std::erase(copy->accepted, 0);
        auto all = std::move(copy->posts);
        std::ranges::move(copy->unshown, std::back_inserter(all));
        for (auto& post : all) {
            post.number = numbers.at(post.id);
            post.reply_to = renumbered[post.reply_to];
        }
        copy->set_posts(std::move(all));
    }
}

}  // namespace priorfix
