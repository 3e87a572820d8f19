#include "common/cooked/blocks.hpp"

#include <algorithm>
#include <array>
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

/// Adds the text in `range`, cut where striking starts or ends.
void add_text_parts(const Block& block, TextRange range, const Span* span, std::vector<BlockPart>& parts) {
    auto struck = std::ranges::upper_bound(block.struck, range.begin, {}, &TextRange::end);
    while (range.begin < range.end) {
        const bool is_struck = struck != block.struck.end() && struck->begin <= range.begin;
        auto end = range.end;
        if (struck != block.struck.end()) end = std::min(end, is_struck ? struck++->end : struck->begin);
        parts.push_back({std::string_view(block.text).substr(range.begin, end - range.begin), span, is_struck});
        range.begin = end;
    }
}

bool is_emoji(const BlockPart& part) {
    return part.span != nullptr && part.span->kind == Span::Kind::emoji;
}

}  // namespace

std::string_view Span::medium() const {
    constexpr std::array<std::string_view, 7> names{"", "", "", "image", "video", "audio", "embed"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string Span::caption() const {
    return std::string(medium()) + (label.empty() ? "" : ": " + label);
}

std::vector<BlockPart> Block::parts(TextRange range) const {
    std::vector<BlockPart> all;
    auto span = std::ranges::lower_bound(spans, range.begin, {}, &Span::begin);
    for (; span != spans.end() && span->end <= range.end; ++span) {
        add_text_parts(*this, {range.begin, span->begin}, nullptr, all);
        add_text_parts(*this, {span->begin, span->end}, &*span, all);
        if (span->begin == span->end)
            all.push_back({span->kind == Span::Kind::emoji ? std::string_view(span->label) : "", &*span});
        range.begin = span->end;
    }
    add_text_parts(*this, range, nullptr, all);
    return all;
}

std::string CookedPost::own_text() const {
    std::string text;
    for (const auto& block : blocks) {
        if (!block.is_own() || block.text.empty()) continue;
        if (!text.empty()) text += "\n\n";
        if (block.struck.empty()) {
            text += trim_right(block.text);
        } else {
            text += join_parts(block.parts(), [](const BlockPart& part) { return is_emoji(part) ? "" : part.text; });
        }
    }
    return text;
}

std::string CookedPost::own_prose() const {
    std::string text;
    for (const auto& block : blocks) {
        if (block.kind == Block::Kind::code || block.quote_depth > 0) continue;
        if (!text.empty()) text += "\n\n";
        for (const auto& part : block.parts()) {
            if (!part.struck && (part.span == nullptr || part.span->kind == Span::Kind::code)) text += part.text;
        }
    }
    return text;
}

}  // namespace priorfix
