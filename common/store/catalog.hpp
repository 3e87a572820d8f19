#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/sites/site.hpp"
#include "common/store/schema.hpp"

namespace priorfix {

struct Category {
    std::int64_t id = 0;
    std::int64_t parent = 0;
    std::string name;
    std::string slug;
    bool operator==(const Category&) const = default;
};

struct Forum {
    ForumId id = 0;
    std::string name;
    std::string url;            ///< Without a slash at the end; empty if unknown.
    bool url_inferred = false;  ///< Read out of the data and not given by the user: for links only, never contacted.
    std::vector<Category> categories;
    std::vector<std::string> former_urls;  ///< Its earlier addresses, and others that its saved files name.

    bool is_private = false;  ///< Set for good once any of its sources is private.

    /// Whether other people may see a thread of it. Check this before any output that is meant for them.
    [[nodiscard]] bool may_share(const Thread& thread) const { return !is_private && thread.site != SiteKind::notes; }

    /// Takes an address that the user gave.
    void move_to(const std::string& new_url);

    /// Whether it is or was at `address`. Ignores letter case and the scheme.
    [[nodiscard]] bool knows_address(std::string_view address) const;

    /// Null if it is not known.
    [[nodiscard]] const Category* category(std::int64_t category_id) const;
    /// Adds it, or replaces the one with its id.
    void put_category(const Category& named);
    /// The address of a thread, or of a post in it; empty if the forum's is unknown.
    [[nodiscard]] std::string link_to(const Thread& thread, PostNumber post = 0) const;
};

/// The forums of an index. Documents name a forum by its id, so its name and address can change.
struct Catalog {
    std::vector<Forum> forums;
    /// No id is given twice, since a reader may still know it as that of a forum that was removed.
    ForumId last_id = 0;

    /// Throws Error if there is no such forum.
    [[nodiscard]] const Forum& at(ForumId id) const;
    [[nodiscard]] Forum& at(ForumId id);
    /// Ignores letter case; null if there is none.
    [[nodiscard]] const Forum* named(std::string_view name) const;
    /// The same, but throws Error, which lists the forums.
    [[nodiscard]] const Forum& require(std::string_view name) const;
    /// Ignores letter case and the scheme, and knows former addresses; null if there is none.
    [[nodiscard]] const Forum* at_address(std::string_view url) const;
    Forum& create(std::string name);

    [[nodiscard]] std::string pack() const;
    [[nodiscard]] static Catalog unpack(std::string json);
};

}  // namespace priorfix
