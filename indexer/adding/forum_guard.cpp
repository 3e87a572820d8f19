#include "indexer/adding/forum_guard.hpp"

#include <algorithm>

#include "common/cli/terminal.hpp"
#include "indexer/writing/topic_identity.hpp"

namespace priorfix {

void ForumGuard::take(ForumId forum, Copy copy) {
    // Many threads name no host, and go with those before them.
    if (forum != current_.first || (!copy.forum_url.empty() && copy.forum_url != current_.second))
        turn_to(forum, copy.forum_url);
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

bool ForumGuard::end_source() {
    stop_waiting();
    bool is_sure = true;
    for (const auto& [sender, verdict] : verdicts_) {
        current_ = sender;
        // The address and the categories that came with these threads describe the other forum.
        if (verdict == Verdict::refused) writer_.catalog().at(sender.first) = forum_before();
        if (verdict != Verdict::open || !names_another_host()) continue;
        cli::warn(
            "threads that name " + sender.second + " went into \"" + forum_before().name + "\", which was at " +
            forum_before().url +
            "; they share no topic with it, so make sure that it is the same forum, and if it has moved, run `priorfix-index rename --url`");
        is_sure = false;
    }
    return is_sure;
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
    const auto held = writer_.held({current_.first, copy.thread.id});
    if (!held) return;
    switch (compare_identity(*held, copy.thread)) {
        case Identity::same:
            verdicts_[current_] = Verdict::admitted;
            doubt_.reset();
            return;
        case Identity::other:
            return refuse(describe_clash(*held, copy.thread));
        case Identity::unknown:
            if (names_another_host()) doubt_ = describe_clash(*held, copy.thread);
            return;
    }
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
    if (doubt_) return refuse(*std::exchange(doubt_, {}));
    for (auto& copy : waiting_.take()) deliver_(current_.first, std::move(copy));
}

void ForumGuard::refuse(const std::string& seen) {
    verdicts_[current_] = Verdict::refused;
    waiting_ = {};
    doubt_.reset();
    const auto& forum = forum_before();
    refuse_(forum.id,
            (names_another_host() ? "it names " + current_.second + " and not " + forum.url + ", and " : "") + seen);
}

}  // namespace priorfix
