#pragma once

#include <string>
#include <string_view>

#include "indexer/sources/copy.hpp"

/// The pages that Discourse serves to crawlers, as wget and HTTrack save them.
namespace priorfix::pages {

/// A quick look, which tells a topic from a list of them.
[[nodiscard]] bool holds_posts(std::string_view html);

[[nodiscard]] bool is_cut_short(std::string_view html);

/// The whole posts of one page. `path` tells which topic it is, if the page does not. Throws Error.
[[nodiscard]] Copy read_topic_page(std::string_view html, const std::string& path);

}  // namespace priorfix::pages
