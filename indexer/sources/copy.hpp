#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/store/catalog.hpp"
#include "common/store/withdrawals.hpp"
#include "common/thread/thread.hpp"

namespace priorfix {

/// A thread, or a part of one, as a source had it.
struct Copy {
    Thread thread;
    /// Set for a topic that is deleted or not public. `thread` then only says which topic it is.
    std::optional<Withdrawal> withdrawal;
    std::string forum_url;             ///< The address that its JSON names, if any.
    std::string forum_name;            ///< Set if the thread itself says which forum it is from.
    std::vector<Category> categories;  ///< Of that forum.
    std::string file;                  ///< That it was read from.
    Timestamp saved_at = 0;            ///< When that file was last changed; 0 if that is unknown.
    bool is_exported = false;          ///< `forum_name` is its name in another index, and not just a suggestion.
    bool is_private = false;           ///< Its forum is private in that index.
    bool forum_is_guessed = false;     ///< Only the name of its file says which forum it goes to.
};

/// What one JSON object turned out to be.
struct Shape {
    std::vector<Copy> copies;
    std::string not_threads;  ///< If it is something else: what, and what to do about it.
    bool is_failure = false;  ///< That something should have been a thread, such as a saved error reply.
    std::vector<Category> categories;
    std::size_t pull_requests = 0;      ///< They are left out.
    std::vector<std::string> failures;  ///< Of single threads, in an object that holds many.
};

}  // namespace priorfix
