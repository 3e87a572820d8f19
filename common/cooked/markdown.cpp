#include "common/cooked/markdown.hpp"

#include <utility>
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

/// A run of backquotes that `code` does not hold.
std::string fence_for(std::string_view code, std::size_t shortest) {
    std::size_t run = 0;
    for (const char c : code) {
        run = c == '`' ? run + 1 : 0;
        shortest = std::max(shortest, run + 1);
    }
    std::string fence(shortest, '`');
    return fence;
}

std::string part_markdown(const BlockPart& part, std::string_view forum_url) {
    const auto [text, span, struck] = part;
    if (span != nullptr && span->kind == Span::Kind::code) {
        const auto fence = fence_for(text, 1);
        const auto* pad = fence.size() > 1 ? " " : "";
        return fence + pad + replace_all(text, "\n", " ") + pad + fence;
    }
    auto url = span == nullptr ? "" : web_address(span->url, forum_url);
    const bool is_medium = span != nullptr && !span->medium().empty();
    if (url.empty()) return escape_markdown(is_medium ? '[' + span->caption() + ']' : std::string(text));
    if (text == url) return url;
    return '[' + escape_markdown(is_medium ? span->caption() : std::string(text)) + "](" +
           replace_all(replace_all(url, "(", "%28"), ")", "%29") + ')';
}

std::string parts_markdown(const std::vector<BlockPart>& parts, std::string_view forum_url) {
    bool follows_bang = false;
    return join_parts(parts, [&](const BlockPart& part) {
        auto markdown = part_markdown(part, forum_url);
        // "!" right before a link would make it an image, which a viewer loads.
        if (std::exchange(follows_bang, markdown.ends_with('!')) && markdown.starts_with('[')) markdown.insert(0, " ");
        return markdown;
    });
}

/// A table as GitHub and Discourse write one. It must have a header row, which may be empty.
std::string table_markdown(const Block& table, std::string_view forum_url) {
    const auto line = [](const std::vector<std::string>& cells) { return "| " + join(cells, " | ") + " |"; };
    std::vector<std::vector<std::string>> rows(table.has_header ? 0 : 1);
    std::size_t columns = 0;
    for (const auto& row : table.rows) {
        auto& cells = rows.emplace_back();
        for (const auto cell : row)
            cells.push_back(replace_all(squeeze_spaces(parts_markdown(table.parts(cell), forum_url)), "|", "\\|"));
        columns = std::max(columns, cells.size());
    }
    rows.front().resize(columns);
    rows.emplace(rows.begin() + 1, columns, "---");
    std::vector<std::string> lines(rows.size());
    std::ranges::transform(rows, lines.begin(), line);
    return join(lines, "\n");
}

std::string block_markdown(const Block& block, std::string_view forum_url) {
    if (block.kind == Block::Kind::table) return table_markdown(block, forum_url);
    if (block.kind == Block::Kind::prose) return parts_markdown(block.parts(), forum_url);
    const auto fence = fence_for(block.text, 3);
    const bool plain_name =
        std::ranges::all_of(block.language, [](char c) { return is_word_char(c) || contains("+#-", c); });
    return fence + (plain_name ? block.language : "") + '\n' +
           join_parts(block.parts(), [](const BlockPart& part) { return part.text; }) + '\n' + fence;
}

}  // namespace

std::string escape_markdown(std::string_view text) {
    const bool may_emphasise = std::ranges::count(text, '*') > 1;
    const bool may_be_math = std::ranges::count(text, '$') > 1;
    std::string escaped;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const char next = at + 1 < text.size() ? text[at + 1] : '(';
        const bool starts_word = at == 0 || !is_word_char(text[at - 1]) || escaped.ends_with("\\_");
        if (c == '`' || (c == '*' && may_emphasise) || (c == '_' && starts_word) ||
            (c == '\\' && !is_word_char(next)) || (c == '<' && next != ' ') || (c == ']' && contains("(:", next)) ||
            (c == '~' && next == '~') || (c == '$' && may_be_math)) {
            escaped += '\\';
        }
        escaped += c;
    }
    return escaped;
}

std::string code_block(std::string_view code) {
    const auto fence = fence_for(code, 3);
    return fence + '\n' + std::string(code) + '\n' + fence;
}

std::string web_address(std::string_view url, std::string_view forum_url) {
    url = trim(url);
    std::string absolute;
    if (url.starts_with("//")) {
        absolute = "https:";
    } else if (url.starts_with('/') && !forum_url.empty()) {
        absolute = forum_url.substr(0, forum_url.find('/', std::string_view("https://").size()));
    } else if (!starts_with_any(lowered(url.substr(0, 8)), {"http://", "https://"})) {
        return {};
    }
    for (const char c : url) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte > ' ' && !contains("<>\"`\\\x7f", c)) {
            absolute += c;
        } else {
            absolute += {'%', "0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16]};
        }
    }
    return absolute;
}

Margins margins_of(const Block& block, std::string_view quote_bar) {
    std::string margin;
    for (int depth = 0; depth < block.quote_depth; ++depth) margin += quote_bar;
    const bool starts_item = !block.marker.empty() && !block.marker.starts_with('#');
    for (int depth = starts_item ? 1 : 0; depth < block.list_depth; ++depth) margin += "   ";
    return {margin + block.marker, margin + std::string(starts_item ? block.marker.size() : 0, ' ')};
}

bool needs_gap(const Block& previous, const Block& next) {
    return previous.list_depth == 0 || next.list_depth == 0 || next.marker.empty() ||
           previous.kind != Block::Kind::prose;
}

std::string to_markdown(const std::vector<Block>& blocks, std::string_view forum_url) {
    std::string markdown;
    const Block* previous = nullptr;
    for (const auto& block : blocks) {
        const auto text = block_markdown(block, forum_url);
        if (text.empty()) continue;
        if (previous != nullptr) markdown += needs_gap(*previous, block) ? "\n\n" : "\n";
        const auto margins = margins_of(block, "> ");
        markdown += margins.first + replace_all(text, "\n", '\n' + margins.rest);
        previous = &block;
    }
    return markdown;
}

}  // namespace priorfix
