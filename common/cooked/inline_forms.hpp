#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/cooked/blocks.hpp"
#include "common/cooked/html_events.hpp"

/// What stands in a line of plain text for the things that HTML shows in other ways.
namespace priorfix {

/// The image, emoji, video, sound or embedded page that `tag` shows. `container` is the kind that it is inside of.
[[nodiscard]] std::optional<Span> medium_in(const HtmlTag& tag, Span::Kind container);

/// The kind of medium that a `source` or a thumbnail inside `tag` stands for.
[[nodiscard]] std::optional<Span::Kind> container_kind(const HtmlTag& tag);

enum class Script { normal, superscript, subscript };

/// "-5" as "⁻⁵", or "n+k" as "^(n+k)" where Unicode has no such characters.
[[nodiscard]] std::string in_script(std::string_view text, Script script);

}  // namespace priorfix
