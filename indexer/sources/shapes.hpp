#pragma once

#include <string>
#include <vector>

#include "common/json/reader.hpp"
#include "common/store/catalog.hpp"
#include "common/thread/thread.hpp"

namespace priorfix {

/// A thread, or a part of one, as a source had it.
struct Copy {
    Thread thread;
    bool withheld = false;   ///< A private message or a deleted topic: it has no posts, and a held copy must go.
    std::string forum_url;   ///< The address that its JSON names, if any.
    std::string forum_name;  ///< Only `export` writes one.
    std::vector<Category> categories;  ///< Of that forum.
    Timestamp saved_at = 0;            ///< When its file was last changed; 0 if that is unknown.
};

/// What one JSON object turned out to be.
struct Shape {
    std::vector<Copy> copies;
    std::string not_threads;  ///< If it is something else: what, and what to do about it.
    bool is_failure = false;  ///< That something should have been a thread, such as a saved error reply.
    std::vector<Category> categories;
};

/// Reads a topic, a page of its posts, a page of `/posts.json`, a single post, or the categories in `/site.json` or
/// `/categories.json`. Throws Error for a faulty one.
[[nodiscard]] Shape read_shape(const json::Value& object, Timestamp read_at);

}  // namespace priorfix
