#pragma once

#include <string>
#include <string_view>

namespace priorfix {

/// The limit that a post's HTML is past, in words that follow "post 3"; empty if it is within them all.
[[nodiscard]] std::string exceeded_html_limit(std::string_view html);

}  // namespace priorfix
