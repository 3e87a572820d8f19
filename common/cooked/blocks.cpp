#include "common/cooked/blocks.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/cooked/html_events.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

/// Deeper quotes and lists are shown at this depth.
constexpr int max_shown_depth = 8;

bool is_block_tag(std::string_view name) {
    return is_one_of(name,
                     {"p",  "div", "li", "ul",    "ol",      "blockquote", "aside", "h1",     "h2",      "h3", "h4",
                      "h5", "h6",  "tr", "table", "details", "summary",    "hr",    "header", "article", "dt", "dd"});
}

bool is_decoration(const HtmlTag& tag) {
    if (is_one_of(tag.name(), {"svg", "script", "style"})) return true;
    if (tag.name() == "div") return tag.has_class("meta") || tag.has_class("poll-info") || tag.has_class("github-info");
    return tag.name() == "span" && tag.has_class("show-more-container");
}

/// Markdown turns an unfenced `__init__` into bold `init`.
bool is_eaten_dunder(std::string_view preceding, std::string_view bold) {
    return ends_with_any(preceding, {".", "/", "\\", " in ", "def ", "super()", "'", "‘", "“", "if "}) &&
           is_one_of(bold,
                     {"init", "call",  "main", "name", "getitem", "setitem", "getattr", "setattr", "len",  "iter",
                      "next", "enter", "exit", "new",  "del",     "array",   "dict",    "version", "file", "class"});
}

class BlockBuilder final : public HtmlHandler {
public:
    CookedPost finish() {
        end_block();
        return std::move(post_);
    }

    void open(const HtmlTag& tag) override {
        Scope scope = scopes_.back();
        scope.role = Role::none;
        if (is_decoration(tag)) scope.hidden = true;
        if (!scope.hidden) scope.preformatted ? open_in_code(tag, scope) : open_in_prose(tag, scope);
        scopes_.push_back(scope);
    }

    void close() override {
        if (scopes_.size() == 1) return;
        const Scope& scope = scopes_.back();
        if (scope.role == Role::block) end_block();
        if (scope.role == Role::span) end_span();
        if (scope.role == Role::code_line && !block_.text.ends_with('\n')) block_.text += '\n';
        if (scope.role == Role::bold && scope.start <= block_.text.size()) restore_dunder(scope.start);
        scopes_.pop_back();
    }

    void text(std::string_view text) override {
        const Scope& scope = scopes_.back();
        if (scope.hidden) return;
        if (scope.preformatted) {
            if (!scope.between_code_lines) block_.text += text;
            return;
        }
        auto& prose = block_.text;
        // Spaces stay as typed, since an unfenced paste may still have its indentation.
        while (!(text = prose.empty() ? trim_left(text) : text).empty()) {
            const auto line = before(before(text, "\n"), "\r");
            prose += line;
            if (line.size() < text.size() && prose.back() != '\n') prose += '\n';
            text.remove_prefix(std::min(line.size() + 1, text.size()));
        }
    }

private:
    enum class Role { none, block, span, bold, code_line };

    /// What holds inside an open element.
    struct Scope {
        Role role = Role::none;
        bool hidden = false;
        bool preformatted = false;
        bool between_code_lines = false;
        bool borrowed = false;
        int quote_depth = 0;
        int list_depth = 0;
        std::int64_t next_item = 0;  ///< 0 in a list without numbers.
        std::size_t start = 0;
    };

    void open_in_code(const HtmlTag& tag, Scope& scope) {
        if (tag.name() == "br") block_.text += '\n';
        // A preview of a source file has one list item for each line.
        if (tag.name() == "ol") {
            scope.between_code_lines = true;
            if (trim(block_.text).empty()) block_.text.clear();
        }
        if (tag.name() == "li") {
            scope.role = Role::code_line;
            scope.between_code_lines = false;
        }
        auto language = before(tag.attribute("class"), " ");
        if (tag.name() == "code" && (consume(language, "lang-") || consume(language, "language-")) &&
            !is_one_of(language, {"auto", "plaintext", "nohighlight"})) {
            block_.language = language;
        }
    }

    void open_in_prose(const HtmlTag& tag, Scope& scope) {
        const auto name = tag.name();
        if (name == "br") {
            if (!block_.text.empty()) block_.text += '\n';
        } else if (name == "pre") {
            end_block();
            block_.kind = Block::Kind::code;
            scope.role = Role::block;
            scope.preformatted = true;
        } else if (is_block_tag(name)) {
            open_block(tag, scope);
        } else if (name == "a" || name == "code") {
            open_span(tag, scope);
        } else if (name == "strong") {
            scope.role = Role::bold;
            scope.start = block_.text.size();
        } else if (name == "td" || name == "th") {
            trim_end();
            if (!block_.text.empty()) block_.text += " | ";
        } else if (name == "img" && !scope.borrowed && !tag.has_class("emoji") && !tag.has_class("avatar")) {
            add_image(tag.attribute("src"));
        }
    }

    void open_block(const HtmlTag& tag, Scope& scope) {
        const auto name = tag.name();
        end_block();
        scope.role = Role::block;
        if (name == "aside") {
            if (!scope.borrowed) note_source_of(tag);
            scope.borrowed = true;
            ++scope.quote_depth;
        } else if (name == "blockquote" && !scope.borrowed) {
            ++scope.quote_depth;
        } else if (name == "ul" || name == "ol") {
            ++scope.list_depth;
            constexpr std::int64_t largest_start = 999'999'999;
            const auto start = parse_integer(tag.attribute("start")).value_or(1);
            scope.next_item = name == "ol" ? std::clamp<std::int64_t>(start, 1, largest_start) : 0;
        } else if (name == "li") {
            auto& next = scopes_.back().next_item;
            marker_ = next > 0 ? std::to_string(next++) + ". " : "- ";
        } else if (name.size() == 2 && is_digit(name[1]) && !scope.borrowed) {
            marker_ = std::string(static_cast<std::size_t>(name[1] - '0'), '#') + ' ';
        }
    }

    void note_source_of(const HtmlTag& aside) {
        if (const auto source = aside.attribute("data-onebox-src"); !source.empty()) post_.links.emplace_back(source);
        if (const auto topic = aside.attribute("data-topic"); !topic.empty()) {
            post_.links.push_back("/t/" + std::string(topic) + "/" + std::string(aside.attribute("data-post")));
        }
    }

    void open_span(const HtmlTag& tag, Scope& scope) {
        const auto url = tag.attribute("href");
        if (tag.name() == "a") {
            if (url.empty() || url.front() == '#' || tag.has_class("lightbox") || tag.has_class("mention")) return;
            if (!scope.borrowed) post_.links.emplace_back(url);
        }
        if (span_) return;
        span_ = Span{url.empty() ? Span::Kind::code : Span::Kind::link, block_.text.size(), 0, std::string(url)};
        scope.role = Role::span;
    }

    /// An image has no words, so it is a link without text.
    void add_image(std::string_view source) {
        if (span_ || source.empty()) return;
        block_.spans.push_back({Span::Kind::link, block_.text.size(), block_.text.size(), std::string(source)});
    }

    void end_span() {
        if (!span_) return;
        span_->end = block_.text.size();
        if (span_->end > span_->begin) block_.spans.push_back(std::move(*span_));
        span_.reset();
    }

    void restore_dunder(std::size_t start) {
        const std::string_view text = block_.text;
        const bool inside_span = span_ || (!block_.spans.empty() && block_.spans.back().end > start);
        if (inside_span || !is_eaten_dunder(text.substr(0, start), text.substr(start))) return;
        block_.text.insert(start, "__").append("__");
    }

    /// Spans that reach into the trailing spaces shrink with the text.
    void trim_end() {
        const auto size = trim_right(block_.text).size();
        block_.text.resize(size);
        if (span_) span_->begin = std::min(span_->begin, size);
        for (auto span = block_.spans.rbegin(); span != block_.spans.rend() && span->end > size; ++span) {
            span->begin = std::min(span->begin, size);
            span->end = size;
        }
    }

    void end_block() {
        end_span();
        trim_end();
        auto& text = block_.text;
        if (block_.kind == Block::Kind::code) text.erase(0, text.find_first_not_of("\r\n"));
        if (!text.empty() || !block_.spans.empty()) {
            const Scope& scope = scopes_.back();
            block_.marker = std::exchange(marker_, {});
            block_.list_depth = std::min(scope.list_depth, max_shown_depth);
            block_.quote_depth = std::min(scope.quote_depth, max_shown_depth);
            block_.borrowed = scope.borrowed;
            post_.blocks.push_back(std::move(block_));
        }
        block_ = {};
    }

    CookedPost post_;
    Block block_;
    std::optional<Span> span_;
    std::string marker_;
    std::vector<Scope> scopes_{1};
};

template <typename Wanted>
std::string join_own_blocks(const std::vector<Block>& blocks, Wanted wanted) {
    std::string text;
    for (const auto& block : blocks) {
        if (block.borrowed || block.text.empty() || !wanted(block)) continue;
        if (!text.empty()) text += "\n\n";
        text += block.text;
    }
    return text;
}

}  // namespace

std::vector<BlockPart> Block::parts() const {
    const std::string_view whole = text;
    std::vector<BlockPart> all;
    std::size_t at = 0;
    for (const auto& span : spans) {
        if (at < span.begin) all.push_back({whole.substr(at, span.begin - at)});
        all.push_back({whole.substr(span.begin, span.end - span.begin), &span});
        at = span.end;
    }
    if (at < whole.size()) all.push_back({whole.substr(at)});
    return all;
}

std::string CookedPost::own_text() const {
    return join_own_blocks(blocks, [](const Block&) { return true; });
}

std::string CookedPost::own_prose() const {
    return join_own_blocks(
        blocks, [](const Block& block) { return block.kind == Block::Kind::prose && block.quote_depth == 0; });
}

CookedPost parse_cooked(std::string_view html) {
    BlockBuilder builder;
    read_html(html, builder);
    return builder.finish();
}

}  // namespace priorfix
