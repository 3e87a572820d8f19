#include "common/cooked/blocks.hpp"
#include "common/cooked/markdown.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"
#include "searcher/output/post_text.hpp"
#include "tests/properties/properties.hpp"

namespace priorfix::properties {

void check_cooked(std::string_view bytes) {
    constexpr std::string_view forum_url = "https://forum.example";
    // JSON that is not UTF-8 is refused before its posts are read.
    const auto post = parse_cooked(valid_utf8(bytes));
    for (const auto& block : post.blocks) {
        std::size_t reached = 0;
        for (const auto& span : block.spans) {
            require(reached <= span.begin && span.begin <= span.end && span.end <= block.text.size(),
                    "spans are in order and inside their block");
            reached = span.end;
            const auto address = lowered(web_address(span.url, forum_url));
            require(address.empty() || starts_with_any(address, {"http://", "https://"}), "links lead to the web");
        }
        for (const auto& part : block.parts())
            require(find_invalid_utf8(part.text) == npos, "parts are whole characters");
        for (const auto& row : block.rows) {
            for (const auto cell : row)
                require(cell.begin <= cell.end && cell.end <= block.text.size(), "cells are inside their table");
        }
    }
    require(find_invalid_utf8(to_markdown(post.blocks, forum_url)) == npos, "Markdown is UTF-8");
    const auto shown = output::render_blocks(post.blocks, forum_url, {.width = 40}, "  ");
    require(printable(shown) == shown, "a post cannot steer a terminal");
}

}  // namespace priorfix::properties
