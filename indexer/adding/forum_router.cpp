#include "indexer/adding/forum_router.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/error.hpp"
#include "common/sites/site.hpp"
#include "common/text/strings.hpp"
#include "indexer/sources/sources.hpp"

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
    named_in_file_.insert(forum);
    deliver(forum, std::move(copy));
}

void ForumRouter::take(Copy copy) {
    if (!copy.forum_name.empty()) return take_named(std::move(copy));
    if (!choice_.is_given() && !site_of(copy.thread.site).numbers_posts) {
        nameless_.add(std::move(copy));
        if (nameless_.is_full()) release_nameless();
        return;
    }
    if (!file_forum_ && (choice_.is_given() || !copy.forum_url.empty())) settle(copy.forum_url);
    if (file_forum_) {
        if (auto& forum = catalog_.at(*file_forum_); forum.url.empty() && !copy.forum_url.empty()) {
            forum.url = copy.forum_url;
            forum.url_inferred = true;
        }
        return deliver(*file_forum_, std::move(copy));
    }
    waiting_.add(std::move(copy));
    if (waiting_.is_full()) settle("");
}

void ForumRouter::end_file() {
    release_nameless();
    named_in_file_.clear();
    if (source_forum_) release(*source_forum_);
    file_forum_.reset();
}

void ForumRouter::end_source() {
    if (!waiting_.empty()) settle("");
}

void ForumRouter::settle(const std::string& url) {
    const bool follows_source = source_forum_ && (url.empty() || catalog_.at(*source_forum_).url.empty());
    file_forum_ = follows_source                       ? *source_forum_
                  : url.empty() && !choice_.is_given() ? forum_named_after_path()
                                                       : settle_forum(catalog_, choice_, url, "");
    if (!source_forum_) source_forum_ = file_forum_;
    release(*file_forum_);
}

void ForumRouter::release(ForumId forum) {
    for (auto& copy : waiting_.take()) deliver(forum, std::move(copy));
}

void ForumRouter::deliver(ForumId forum, Copy copy) {
    if (!source_forum_) source_forum_ = forum;
    // Notes cannot collide, and topics that are piped in without an address have one forum for all runs.
    const auto site = copy.thread.site;
    const bool is_safe_anywhere = site == SiteKind::notes || (site == SiteKind::discourse && path_ == "-");
    copy.forum_is_guessed = forum == guessed_forum_ && !is_safe_anywhere;
    deliver_(forum, std::move(copy));
}

ForumId ForumRouter::forum_named_after_path() {
    return *(guessed_forum_ = settle_forum(catalog_, {}, "", forum_name_from_path(path_)));
}

void ForumRouter::release_nameless() {
    auto copies = nameless_.take();
    if (copies.empty()) return;
    const auto file = copies.front().file;
    // The tables of a dump are one series, and so are paths that differ only in their digits.
    auto series = dump_of(file);
    if (series.empty()) std::ranges::remove_copy_if(file, std::back_inserter(series), is_digit);
    if (named_in_file_.empty() && nameless_series_.empty()) nameless_series_ = series;
    if (named_in_file_.size() > 1 || (named_in_file_.empty() && nameless_series_ != series)) {
        return refuse_(
            file + ": nothing says which repository or site " + counted(copies.size(), "thread") +
            " in it belongs to, and other threads came with it; add it alone with --url, or save it with `url` among its fields");
    }
    // A folder's forum is that of its first thread, whose address these need not share. A file may have been
    // overwritten.
    if (named_in_file_.empty() && known_forum_ && (file == path_ || !catalog_.at(*known_forum_).url.empty()))
        guessed_forum_ = known_forum_;
    const auto forum = !named_in_file_.empty() ? *named_in_file_.begin()
                       : known_forum_          ? *known_forum_
                                               : forum_named_after_path();
    for (auto& copy : copies) deliver(forum, std::move(copy));
}

}  // namespace priorfix
