#pragma once

#include <string>
#include <string_view>

namespace priorfix {

/// Whether a tag has more than `limits::html_attributes`. libxml2 compares each with all before it, and calls no
/// handler until the tag ends, so this is asked first.
[[nodiscard]] bool has_crowded_tag(std::string_view html);

/// The limit that a post's HTML is past, in words that follow "post 3"; empty if it is within them all.
[[nodiscard]] std::string exceeded_html_limit(std::string_view html);

}  // namespace priorfix
