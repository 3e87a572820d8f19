#include <algorithm>
#include <utility>

#include "common/cooked/block_draft.hpp"
#include "common/cooked/html_events.hpp"
#include "common/cooked/inline_forms.hpp"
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

bool strikes_out(const HtmlTag& tag) {
    return is_one_of(tag.name(), {"s", "del", "strike"}) || (tag.name() == "span" && tag.has_class("bbcode-s"));
}

std::size_t positive_attribute(const HtmlTag& tag, std::string_view name) {
    constexpr std::int64_t largest = 999'999'999;
    return static_cast<std::size_t>(
        std::clamp<std::int64_t>(parse_integer(tag.attribute(name)).value_or(1), 1, largest));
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
        if (strikes_out(tag)) scope.struck = true;
        if (!scope.hidden) scope.preformatted ? open_in_code(tag, scope) : open_in_prose(tag, scope);
        scopes_.push_back(scope);
    }

    void close() override {
        if (scopes_.size() == 1) return;
        const Scope& scope = scopes_.back();
        if (scope.role == Role::block) end_block();
        if (scope.role == Role::span) draft_.end_span();
        if (scope.role == Role::line && !draft_.at_start() && !draft_.text().ends_with('\n')) draft_.add_verbatim("\n");
        if (scope.role == Role::bold) draft_.restore_dunder(scope.start);
        // The rest of a player is for browsers that cannot show it.
        const bool ends_player = scope.role == Role::player_source;
        scopes_.pop_back();
        if (ends_player) scopes_.back().hidden = true;
    }

    void text(std::string_view text) override {
        const Scope& scope = scopes_.back();
        if (scope.hidden || scope.between_code_lines) return;
        if (scope.preformatted) return draft_.add_verbatim(text, scope.struck);
        if (scope.script == Script::normal || draft_.in_span()) return draft_.add_prose(text, scope.struck);
        draft_.add_prose(in_script(text, scope.script), scope.struck);
    }

private:
    enum class Role { none, block, span, bold, line, player_source };

    /// What holds inside an open element.
    struct Scope {
        Role role = Role::none;
        bool hidden = false;
        bool preformatted = false;
        bool between_code_lines = false;
        bool struck = false;
        Script script = Script::normal;
        Span::Kind container = Span::Kind::image;
        Block::Origin origin = Block::Origin::author;
        int quote_depth = 0;
        int list_depth = 0;
        int table_depth = 0;
        std::size_t next_item = 0;  ///< 0 in a list without numbers.
        std::size_t start = 0;

        [[nodiscard]] bool is_own() const { return origin == Block::Origin::author; }
    };

    void open_in_code(const HtmlTag& tag, Scope& scope) {
        if (tag.name() == "br") draft_.add_verbatim("\n");
        // A preview of a source file has one list item for each line.
        if (tag.name() == "ol") {
            scope.between_code_lines = true;
            if (trim(draft_.text()).empty()) draft_.trim_end();
        }
        if (tag.name() == "li") {
            scope.role = Role::line;
            scope.between_code_lines = false;
        }
        auto language = before(tag.attribute("class"), " ");
        if (tag.name() == "code" && (consume(language, "lang-") || consume(language, "language-")) &&
            !is_one_of(language, {"auto", "plaintext", "nohighlight"})) {
            draft_.set_language(language);
        }
    }

    void open_in_prose(const HtmlTag& tag, Scope& scope) {
        const auto name = tag.name();
        if (name == "br") {
            if (!draft_.at_start()) draft_.add_verbatim("\n");
        } else if (name == "pre") {
            end_block();
            draft_.make_code();
            scope.role = Role::block;
            scope.preformatted = true;
        } else if (name == "a" || name == "code") {
            open_span(tag, scope);
        } else if (name == "strong") {
            scope.role = Role::bold;
            scope.start = draft_.text().size();
        } else if (name == "sup" || name == "sub") {
            // Where it follows no word or number, it is only small print.
            if (!draft_.at_start() && !is_space(draft_.text().back()))
                scope.script = name == "sup" ? Script::superscript : Script::subscript;
        } else if (name == "span" && tag.has_class("chcklst-box")) {
            draft_.add_prose(tag.has_class("checked") ? "[x]" : "[]", scope.struck);
        } else if (name == "td" || name == "th") {
            open_cell(tag, scope);
        } else {
            if (is_block_tag(name))
                scope.table_depth > 0 && name != "aside" ? open_in_table(tag, scope) : open_block(tag, scope);
            open_medium(tag, scope);
        }
    }

    void open_block(const HtmlTag& tag, Scope& scope) {
        const auto name = tag.name();
        end_block();
        scope.role = Role::block;
        scope.table_depth = name == "table" ? 1 : 0;
        if (name == "aside") {
            if (scope.is_own()) open_borrowed(tag, scope);
            ++scope.quote_depth;
        } else if (name == "blockquote" && scope.is_own()) {
            ++scope.quote_depth;
        } else if (name == "ul" || name == "ol") {
            ++scope.list_depth;
            scope.next_item = name == "ol" ? positive_attribute(tag, "start") : 0;
        } else if (name == "li") {
            auto& next = scopes_.back().next_item;
            marker_ = next > 0 ? std::to_string(next++) + ". " : "- ";
        } else if (name.size() == 2 && is_digit(name[1]) && scope.is_own()) {
            marker_ = std::string(static_cast<std::size_t>(name[1] - '0'), '#') + ' ';
        }
    }

    /// Inside a cell, paragraphs, lists and the rows of an inner table are only lines.
    void open_in_table(const HtmlTag& tag, Scope& scope) {
        if (tag.name() == "table") ++scope.table_depth;
        if (tag.name() == "tr" && scope.table_depth == 1) return draft_.end_row();
        draft_.add_prose("\n");
        scope.role = Role::line;
    }

    void open_cell(const HtmlTag& tag, const Scope& scope) {
        if (scope.table_depth != 1) return draft_.add_prose(" ");
        if (!draft_.is_table()) end_block();
        draft_.start_cell(tag.name() == "th", positive_attribute(tag, "colspan"), positive_attribute(tag, "rowspan"));
    }

    void open_borrowed(const HtmlTag& aside, Scope& scope) {
        scope.origin = aside.has_class("onebox") ? Block::Origin::link_preview : Block::Origin::quoted_post;
        starts_origin_ = true;
        if (const auto source = aside.attribute("data-onebox-src"); !source.empty()) post_.links.emplace_back(source);
        if (const auto topic = aside.attribute("data-topic"); !topic.empty()) {
            post_.links.push_back("/t/" + std::string(topic) + "/" + std::string(aside.attribute("data-post")));
        }
    }

    void open_span(const HtmlTag& tag, Scope& scope) {
        const auto url = tag.attribute("href");
        if (tag.name() == "a") {
            if (url.empty() || url.front() == '#' || tag.has_class("mention")) return;
            if (scope.is_own() && !tag.has_class("lightbox")) post_.links.emplace_back(url);
        }
        if (draft_.in_span()) return;
        draft_.start_span(url.empty() ? Span::Kind::code : Span::Kind::link, url);
        scope.role = Role::span;
    }

    void open_medium(const HtmlTag& tag, Scope& scope) {
        auto medium = medium_in(tag, scope.container);
        scope.container = container_kind(tag).value_or(scope.container);
        // The pictures of a preview are icons and thumbnails.
        if (!medium || (medium->kind == Span::Kind::image && scope.origin == Block::Origin::link_preview)) return;
        draft_.add_medium(std::move(*medium));
        // libxml2 takes what follows an `embed`, or the `source` of a picture, for its content.
        const bool is_player = tag.name() == "source" && scope.container != Span::Kind::image;
        scope.hidden = is_player || !is_one_of(tag.name(), {"embed", "source"});
        if (is_player) scope.role = Role::player_source;
    }

    void end_block() {
        auto block = draft_.finish();
        if (!block) return;
        const Scope& scope = scopes_.back();
        block->marker = std::exchange(marker_, {});
        block->list_depth = std::min(scope.list_depth, max_shown_depth);
        block->quote_depth = std::min(scope.quote_depth, max_shown_depth);
        block->origin = scope.origin;
        block->starts_origin = std::exchange(starts_origin_, false) && !scope.is_own();
        post_.blocks.push_back(std::move(*block));
    }

    CookedPost post_;
    BlockDraft draft_;
    std::string marker_;
    bool starts_origin_ = false;
    std::vector<Scope> scopes_{1};
};

}  // namespace

CookedPost parse_cooked(std::string_view html) {
    BlockBuilder builder;
    read_html(html, builder);
    return builder.finish();
}

}  // namespace priorfix
