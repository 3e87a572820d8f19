#include "indexer/adding/forum_guard.hpp"

#include <algorithm>

#include "indexer/merging/topic_identity.hpp"

namespace priorfix {

void ForumGuard::take(ForumId forum, Copy copy) {
    // Many threads name no host, and go with those before them.
    if (forum != current_.first || (!copy.forum_url.empty() && copy.forum_url != current_.second))
        turn_to(forum, copy.forum_url);
    is_guessed_ = copy.forum_is_guessed;
    is_discourse_ = copy.thread.site == SiteKind::discourse;
    if (verdicts_[current_] == Verdict::open) judge(copy);
    const auto verdict = verdicts_[current_];
    if (verdict == Verdict::refused) return;
    waiting_.add(std::move(copy));
    if (verdict == Verdict::admitted || waiting_.is_full()) stop_waiting();
}

void ForumGuard::end_file() {
    // The next file may be another host's, though its first threads do not say so.
    if (!current_.second.empty() && verdicts_[current_] == Verdict::admitted) turn_to(current_.first, "");
}

void ForumGuard::end_source() {
    stop_waiting();
    for (const auto& [sender, verdict] : verdicts_) {
        current_ = sender;
        // The address and the categories that came with these threads describe the other forum.
        if (verdict == Verdict::refused) writer_.catalog().at(sender.first) = forum_before();
    }
    // Later files that name this host then need no topic in common with the forum.
    for (const auto& [sender, verdict] : verdicts_) {
        auto& forum = writer_.catalog().at(sender.first);
        if (verdict != Verdict::refused && !sender.second.empty() && !forum.knows_address(sender.second))
            forum.former_urls.push_back(sender.second);
    }
}

void ForumGuard::turn_to(ForumId forum, const std::string& address) {
    const bool only_names_its_host = forum == current_.first && current_.second.empty();
    const auto earlier = verdicts_.extract(only_names_its_host ? current_ : Sender{});
    if (!only_names_its_host) stop_waiting();
    current_ = {forum, address};
    if (earlier && earlier.mapped() == Verdict::refused) verdicts_.try_emplace(current_, Verdict::refused);
    verdicts_.try_emplace(current_, writer_.has_threads(forum) ? Verdict::open : Verdict::admitted);
}

void ForumGuard::judge(const Copy& copy) {
    if (const ThreadKey key{current_.first, copy.thread.id}; last_held_.first != key)
        last_held_ = {key, writer_.held(key)};
    const auto& held = last_held_.second;
    const auto identity = held ? compare_identity(*held, copy.thread) : Identity::unknown;
    if (identity == Identity::same) verdicts_[current_] = Verdict::admitted;
    if (identity != Identity::other) return;
    const auto& forum = forum_before();
    refuse("these are not the threads of \"" + forum.name +
           "\": " + (names_another_host() ? "it names " + current_.second + " and not " + forum.url + ", and " : "") +
           describe_clash(*held, copy.thread) + ". They were left out; add them under another name with --forum");
}

const Forum& ForumGuard::forum_before() const {
    const auto known = std::ranges::find(before_.forums, current_.first, &Forum::id);
    return known != before_.forums.end() ? *known : writer_.catalog().at(current_.first);
}

bool ForumGuard::names_another_host() const {
    const auto& forum = forum_before();
    return !current_.second.empty() && !forum.url.empty() && !forum.knows_address(current_.second);
}

void ForumGuard::stop_waiting() {
    if (waiting_.empty()) return;
    if (verdicts_[current_] == Verdict::open) {
        const auto& forum = forum_before();
        // An archive of a forum that moved names both hosts, and the user has called it one forum.
        const bool is_one_archive = is_discourse_ && before_.named(forum.name) == nullptr;
        if (names_another_host() && !forum.knows_address(given_url_) && !is_one_archive) {
            return refuse(
                "it names " + current_.second + ", but \"" + forum.name + "\" is at " + forum.url +
                " and shares no topic with it, so its threads were left out; add them under another name with --forum, or if that forum has moved, run `priorfix-index rename --url` first");
        }
        if (is_guessed_) {
            return refuse("it does not say which forum it is from, and shares no thread with \"" + forum.name +
                          "\", so its threads were left out; give --forum " + forum.name +
                          " if they belong there, or else another name");
        }
    }
    for (auto& copy : waiting_.take()) deliver_(current_.first, std::move(copy));
}

void ForumGuard::refuse(const std::string& message) {
    verdicts_[current_] = Verdict::refused;
    waiting_ = {};
    refuse_(message);
}

}  // namespace priorfix
