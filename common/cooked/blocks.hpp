#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace priorfix {

/// A stretch of a prose block's text, in bytes. Spans are in order and do not overlap.
struct Span {
    enum class Kind { code, link };
    Kind kind = Kind::code;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string url;
};

/// A view into a block: one of its spans, or the text between two.
struct BlockPart {
    std::string_view text;
    const Span* span = nullptr;
};

/// A paragraph, heading, list item, table row or piece of code.
struct Block {
    enum class Kind { prose, code };
    Kind kind = Kind::prose;
    std::string text;  ///< Code keeps its whitespace. In prose, a line break is a newline.
    std::vector<Span> spans;
    std::string language;  ///< Of code, if the author named one.
    std::string marker;    ///< "- ", "2. " or "## " on the first block of a list item or heading.
    int list_depth = 0;
    int quote_depth = 0;
    bool borrowed = false;  ///< A quoted post or a link preview: shown, but not the author's words.

    [[nodiscard]] std::vector<BlockPart> parts() const;
};

struct CookedPost {
    std::vector<Block> blocks;
    /// Where the author's links and previews lead. A quote from a topic is given as "/t/ID/POST_NUMBER".
    std::vector<std::string> links;

    /// The author's own prose and code, with blank lines between paragraphs.
    [[nodiscard]] std::string own_text() const;
    /// The same without code and `>` quotes.
    [[nodiscard]] std::string own_prose() const;
};

/// Reads Discourse's cooked HTML. Captions, avatars and emoji names are dropped. Accepts any text. Thread-safe.
[[nodiscard]] CookedPost parse_cooked(std::string_view html);

}  // namespace priorfix
