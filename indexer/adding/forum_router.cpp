#include "indexer/adding/forum_router.hpp"

#include <utility>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace priorfix {

void ForumRouter::take_named(Copy copy) {
    const auto sender = copy.is_exported || copy.forum_url.empty() ? copy.forum_name : lowered(copy.forum_url);
    if (!named_forums_.contains(sender)) {
        if (choice_.is_given() && !named_forums_.empty()) {
            throw Error(
                Fault::bad_input,
                "it holds several forums or repositories, whose topic ids would collide in one; leave out --forum and --url");
        }
        named_forums_[sender] = copy.is_exported
                                    ? settle_exported_forum(catalog_, choice_, copy.forum_name, copy.forum_url)
                                    : settle_suggested_forum(catalog_, choice_, copy.forum_name, copy.forum_url);
    }
    const auto forum = named_forums_.at(sender);
    if (!source_forum_) source_forum_ = forum;

    deliver_(forum, std::move(copy));
}

void ForumRouter::take(Copy copy) {
    if (!copy.forum_name.empty()) return take_named(std::move(copy));
    if (!file_forum_ && (choice_.is_given() || !copy.forum_url.empty())) settle(copy.forum_url);
    if (file_forum_) {
        if (auto& forum = catalog_.at(*file_forum_); forum.url.empty() && !copy.forum_url.empty()) {
            forum.url = copy.forum_url;
            forum.url_inferred = true;
        }
        return deliver_(*file_forum_, std::move(copy));
    }
    waiting_.add(std::move(copy));
    if (waiting_.is_full()) settle("");
}

void ForumRouter::end_file() {
    if (source_forum_) release(*source_forum_);
    file_forum_.reset();
}

void ForumRouter::end_source() {
    if (!waiting_.empty()) settle("");
}

void ForumRouter::settle(const std::string& url) {
    const bool follows_source = source_forum_ && (url.empty() || catalog_.at(*source_forum_).url.empty());
    file_forum_ = follows_source ? *source_forum_ : settle_forum(catalog_, choice_, url, fallback_name_);
    if (!source_forum_) source_forum_ = file_forum_;
    release(*file_forum_);
}

void ForumRouter::release(ForumId forum) {
    for (auto& copy : waiting_.take()) deliver_(forum, std::move(copy));
}

}  // namespace priorfix
