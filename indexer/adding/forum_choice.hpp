#pragma once

#include <string>
#include <string_view>

#include "common/store/catalog.hpp"

namespace priorfix {

/// What the user said of a source's forum. Either may be empty.
struct ForumChoice {
    std::string name;
    std::string url;

    [[nodiscard]] bool is_given() const { return !name.empty() || !url.empty(); }
};

/// Checks --forum and --url, and gives the address without a slash at its end. Throws Error.
[[nodiscard]] ForumChoice make_forum_choice(std::string_view name, std::string_view url);

/// Finds or makes the forum for a source: the one the user named, else the one at its address, else one named after its
/// host, else `fallback_name`. `inferred_url` is the address that the data names, if any.
ForumId settle_forum(Catalog& catalog, const ForumChoice& choice, const std::string& inferred_url,
                     const std::string& fallback_name);

/// Finds or makes the forum that a line of `export` names. Its address is only inferred. Throws Error for a faulty one.
ForumId settle_exported_forum(Catalog& catalog, const ForumChoice& choice, const std::string& name,
                              const std::string& url);

/// The same for a forum whose data gives its address. It gets the suggested name, unless it is known or that is taken.
ForumId settle_suggested_forum(Catalog& catalog, const ForumChoice& choice, const std::string& name,
                               const std::string& url);

/// A name for a forum that is only known by the file or folder it came from.
[[nodiscard]] std::string forum_name_from_path(const std::string& path);

}  // namespace priorfix
