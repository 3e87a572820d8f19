#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "common/thread/thread.hpp"

/// A thread that changes over time, and the files that each tool would have saved of it.
namespace priorfix::history {

struct Reply {
    int number = 0;
    Timestamp created_at = 0;
    Timestamp edited_at = 0;
    std::string text;
};

struct Version {
    Timestamp time = 0;
    std::string title;
    std::string tag;  ///< Empty for none.
    int views = 0;
    int accepted = 0;
    bool closed = false;
    std::vector<Reply> posts;  ///< The question first.
};

/// Oldest first. The last version has a new post, which shows that it is the newest.
[[nodiscard]] std::vector<Version> random_history(std::mt19937& random);

/// Their content by their names.
using Files = std::map<std::string, std::string>;

struct Format {
    std::string name;
    Files (*save)(const Version&);
};

/// The first is whole, and says the most.
[[nodiscard]] std::vector<Format> formats_of(SiteKind site);

}  // namespace priorfix::history
