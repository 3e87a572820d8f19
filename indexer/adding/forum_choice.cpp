#include "indexer/adding/forum_choice.hpp"

#include <algorithm>
#include <filesystem>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"
#include "indexer/input/files.hpp"

namespace priorfix {
namespace {

constexpr std::size_t max_forum_name_bytes = 100;

/// A name has to survive in `forum:id`, in a query and in a URL's path.
bool is_forum_name_char(char c) {
    return is_word_char(c) || c == '-' || c == '.' || !is_ascii(c);
}

std::string as_forum_name(std::string_view text) {
    std::string name(cut_at(printable(text), max_forum_name_bytes));
    std::ranges::replace_if(
        name, [](char c) { return !is_forum_name_char(c); }, '-');
    return name.find_first_not_of("-.") == npos ? "forum" : name.substr(name.find_first_not_of("-."));
}

}  // namespace

ForumChoice make_forum_choice(std::string_view name, std::string_view url) {
    if (!name.empty() && name != as_forum_name(name)) {
        throw Error(Fault::usage,
                    "a forum's name may hold letters, digits, - . and _; try \"" + as_forum_name(name) + '"');
    }
    url = trim(url);
    if (url.empty()) return {std::string(name), ""};
    const auto scheme = contains(url, "://") ? lowered(before(url, "://")) : "https";
    auto place = contains(url, "://") ? after(url, "://") : url;
    while (place.ends_with('/')) place.remove_suffix(1);
    if (contains(before(place, "/"), '@'))
        throw Error(Fault::usage, "a forum's address cannot hold a user name or password");
    const bool plain =
        std::ranges::all_of(place, [](char c) { return is_forum_name_char(c) || contains("/:%~[]", c); });
    if (!is_one_of(scheme, {"http", "https"}) || place.empty() || place.starts_with('/') || !plain ||
        printable(place) != place) {
        throw Error(Fault::usage,
                    '"' + std::string(url) + "\" is not a forum's address; give one like https://forum.example");
    }
    const auto host = before(place, "/");
    return {std::string(name), scheme + "://" + lowered(host) + std::string(place.substr(host.size()))};
}

ForumId settle_forum(Catalog& catalog, const ForumChoice& choice, const std::string& inferred_url,
                     const std::string& fallback_name) {
    const auto& url = choice.url.empty() ? inferred_url : choice.url;
    auto name = choice.name;
    if (name.empty()) {
        const auto* known = catalog.at_address(url);
        name = known != nullptr ? known->name : as_forum_name(url.empty() ? fallback_name : after(url, "://"));
    }
    const auto* existing = catalog.named(name);
    auto& forum = existing != nullptr ? catalog.at(existing->id) : catalog.create(name);
    if (!choice.url.empty()) {
        forum.move_to(url);
    } else if (forum.url.empty() && !url.empty()) {
        forum.url = url;
        forum.url_inferred = true;
    }
    return forum.id;
}

ForumId settle_exported_forum(Catalog& catalog, const ForumChoice& choice, const std::string& name,
                              const std::string& url) {
    const auto exported = make_forum_choice(name, url);
    return settle_forum(catalog, choice.is_given() ? choice : ForumChoice{exported.name, ""}, exported.url, "");
}

ForumId settle_suggested_forum(Catalog& catalog, const ForumChoice& choice, const std::string& name,
                               const std::string& url) {
    const auto checked_url = make_forum_choice("", url).url;
    auto named = choice;
    const bool is_new = catalog.at_address(choice.url.empty() ? checked_url : choice.url) == nullptr;
    if (named.name.empty() && is_new && catalog.named(as_forum_name(name)) == nullptr) named.name = as_forum_name(name);
    return settle_forum(catalog, named, checked_url, name);
}

std::string forum_name_from_path(const std::string& path) {
    if (path == "-") return "forum";
    auto name = std::filesystem::path(whole_path(path)).filename();
    while (is_one_of(lowered(name.extension().string()), {".json", ".jsonl", ".ndjson", ".txt", ".gz", ".bz2", ".xz",
                                                          ".zst", ".tar", ".tgz", ".zip", ".7z", ".md", ".html"})) {
        name = name.stem();
    }
    return name.string();
}

}  // namespace priorfix
