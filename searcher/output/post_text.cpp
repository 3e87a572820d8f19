#include "searcher/output/post_text.hpp"

#include "common/cooked/markdown.hpp"
#include "common/text/strings.hpp"
#include "common/text/wrap.hpp"

namespace priorfix {
namespace {

std::string render_span(const Span& span, std::string_view text, std::string_view forum_url, const Style& style) {
    if (span.kind == Span::Kind::code)
        return style.colour ? style.paint(Tone::code, text) : '`' + style.paint(Tone::plain, text) + '`';
    const auto url = web_address(span.url, forum_url);
    if (url.empty()) return style.paint(Tone::plain, text.empty() ? "[image]" : text);
    if (text == url || text == after(url, "://")) return style.paint(Tone::link, url);
    return style.paint(Tone::plain, text.empty() ? "[image]" : text) + " <" + style.paint(Tone::link, url) + '>';
}

std::string render_prose(const Block& block, std::string_view forum_url, const Style& style) {
    const auto tone = block.marker.starts_with('#') ? Tone::strong : Tone::plain;
    std::string prose;
    for (const auto& part : block.parts())
        prose +=
            part.span == nullptr ? style.paint(tone, part.text) : render_span(*part.span, part.text, forum_url, style);
    return prose;
}

}  // namespace

std::string render_blocks(const std::vector<Block>& blocks, std::string_view forum_url, const Style& style,
                          std::string_view indent) {
    std::string text;
    const Block* previous = nullptr;
    for (const auto& block : blocks) {
        if (previous != nullptr && needs_gap(*previous, block)) text += '\n';
        previous = &block;
        auto [first, rest] = margins_of(block, "> ");
        first.insert(0, indent);
        rest.insert(0, indent);
        if (block.kind == Block::Kind::code) {
            text += wrap(style.paint(Tone::code, block.text), 0, first + "    ", rest + "    ");
        } else {
            text += wrap(render_prose(block, forum_url, style), style.width, first, rest);
        }
    }
    return text;
}

}  // namespace priorfix
