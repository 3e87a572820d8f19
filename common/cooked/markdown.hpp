#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/cooked/blocks.hpp"

namespace priorfix {

/// `url` made absolute against the forum's address if it leads to an http or https page; otherwise empty.
[[nodiscard]] std::string web_address(std::string_view url, std::string_view forum_url);

/// Markdown that shows as the post did. Nothing in its text can become a tag or a link.
[[nodiscard]] std::string to_markdown(const std::vector<Block>& blocks, std::string_view forum_url);

/// Escapes only what would otherwise be read as markup, since people read this Markdown as it is too.
[[nodiscard]] std::string escape_markdown(std::string_view text);
[[nodiscard]] std::string code_block(std::string_view code);

/// What goes before the first line of a block and before its other lines: quote bars, indentation, a list marker.
struct Margins {
    std::string first;
    std::string rest;
};
[[nodiscard]] Margins margins_of(const Block& block, std::string_view quote_bar);

/// Whether a blank line goes between two blocks; the items of a list go without.
[[nodiscard]] bool needs_gap(const Block& previous, const Block& next);

}  // namespace priorfix
