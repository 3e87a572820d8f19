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

void ForumGuard::end_source() {
    stop_waiting();
    for (const auto& [sender, verdict] : verdicts_) {
        current_ = sender;
        if (verdict != Verdict::open || !names_another_host()) continue;
        const auto& forum = writer_.catalog().at(sender.first);
        if (!forum.url_inferred) continue;
        cli::warn("threads that name " + sender.second + " went into \"" + forum.name + "\", whose links lead to " +
                  forum.url + "; if it has moved, say so with `priorfix-index rename --url`");
    }
}

void ForumGuard::turn_to(ForumId forum, const std::string& address) {
    const bool only_names_its_host = forum == current_.first && current_.second.empty();
    const auto earlier = verdicts_.extract(only_names_its_host ? current_ : Sender{});
    if (!only_names_its_host) stop_waiting();
    current_ = {forum, address};
    if (earlier && earlier.mapped() == Verdict::refused) verdicts_[current_] = Verdict::refused;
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

bool ForumGuard::names_another_host() const {
    const auto known = std::ranges::find(before_.forums, current_.first, &Forum::id);
    const auto& forum = known != before_.forums.end() ? *known : writer_.catalog().at(current_.first);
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
    // --url and an export's categories describe the other forum.
    auto& forum = writer_.catalog().at(current_.first);
    if (const auto known = std::ranges::find(before_.forums, forum.id, &Forum::id); known != before_.forums.end())
        forum = *known;
    refuse_(forum.id,
            (names_another_host() ? "it names " + current_.second + " and not " + forum.url + ", and " : "") + seen);
}

}  // namespace priorfix
