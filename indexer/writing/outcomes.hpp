#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "common/store/schema.hpp"

namespace priorfix {

/// Each thread counts once in a run, however many copies of it came.
struct Tally {
    std::size_t added = 0;
    std::size_t updated = 0;
    std::size_t unchanged = 0;
    std::size_t removed = 0;
};

enum class Outcome : std::uint8_t { unseen, unchanged, updated, added, removed };

/// What a run did to each thread, in about two bytes a thread.
class Outcomes {
public:
    /// The larger outcome stays, unless the thread had been removed.
    void note(ThreadKey key, Outcome outcome);

    [[nodiscard]] Outcome of(ThreadKey key) const;
    [[nodiscard]] Tally tally() const;

private:
    static constexpr unsigned page_size = 64;
    static ThreadKey page_of(ThreadKey key) { return {key.forum, key.topic - static_cast<TopicId>(place_of(key))}; }
    static std::size_t place_of(ThreadKey key) { return static_cast<std::size_t>(key.topic) % page_size; }

    std::map<ThreadKey, std::array<Outcome, page_size>> pages_;
};

}  // namespace priorfix
