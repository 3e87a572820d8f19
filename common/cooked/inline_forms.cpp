#include "common/cooked/inline_forms.hpp"

#include <array>
#include <map>

#include "common/text/strings.hpp"

namespace priorfix {
namespace {

/// A forum sends an emoji as a picture and a name. The usual ones become characters, and the others keep their name.
std::string emoji_named(std::string_view name) {
    static const std::map<std::string_view, std::string_view> characters{{"white_check_mark", "✅"},
                                                                         {"heavy_check_mark", "✔"},
                                                                         {"check_mark", "✔"},
                                                                         {"x", "❌"},
                                                                         {"cross_mark", "❌"},
                                                                         {"warning", "⚠"},
                                                                         {"question", "❓"},
                                                                         {"exclamation", "❗"},
                                                                         {"no_entry", "⛔"},
                                                                         {"arrow_right", "→"},
                                                                         {"+1", "👍"},
                                                                         {"thumbsup", "👍"},
                                                                         {"-1", "👎"},
                                                                         {"point_down", "👇"},
                                                                         {"point_up", "☝"},
                                                                         {"pray", "🙏"},
                                                                         {"tada", "🎉"},
                                                                         {"wave", "👋"},
                                                                         {"slight_smile", "🙂"},
                                                                         {"slightly_smiling_face", "🙂"},
                                                                         {"smile", "😄"},
                                                                         {"smiley", "😃"},
                                                                         {"grinning", "😀"},
                                                                         {"laughing", "😆"},
                                                                         {"blush", "😊"},
                                                                         {"wink", "😉"},
                                                                         {"stuck_out_tongue", "😛"},
                                                                         {"sweat_smile", "😅"},
                                                                         {"thinking", "🤔"},
                                                                         {"confused", "😕"},
                                                                         {"frowning", "😦"}};
    const auto known = characters.find(before(after(name, ":"), ":"));
    return std::string(known == characters.end() ? name : known->second);
}

Span medium(Span::Kind kind, std::string_view url, std::string_view title = {}) {
    return {.kind = kind, .url = std::string(url), .label = squeeze_spaces(title)};
}

std::optional<Span> picture_in(const HtmlTag& tag, Span::Kind container) {
    if (tag.has_class("emoji")) return medium(Span::Kind::emoji, "", emoji_named(tag.attribute("alt")));
    if (tag.has_class("avatar") || tag.attribute("src").empty()) return std::nullopt;
    if (container == Span::Kind::video) return medium(container, tag.attribute("src"), tag.attribute("title"));
    return medium(Span::Kind::image, tag.attribute("src"));
}

std::optional<Span> player_in(const HtmlTag& div) {
    if (const auto id = div.attribute("data-youtube-id"); !id.empty()) {
        return medium(Span::Kind::video, "https://www.youtube.com/watch?v=" + std::string(id),
                      div.attribute("data-youtube-title"));
    }
    const auto source = div.attribute("data-video-src");
    return source.empty() ? std::nullopt : std::optional(medium(Span::Kind::video, source));
}

}  // namespace

std::optional<Span> medium_in(const HtmlTag& tag, Span::Kind container) {
    const auto name = tag.name();
    if (name == "img") return picture_in(tag, container);
    if (name == "div") return player_in(tag);
    if (!is_one_of(name, {"video", "audio", "source", "iframe", "embed", "object"})) return std::nullopt;
    const auto source = tag.attribute(name == "object" ? "data" : "src");
    if (source.empty()) return std::nullopt;
    const auto kind = name == "source" ? container : container_kind(tag).value_or(Span::Kind::embed);
    return medium(kind, source, tag.attribute("title"));
}

std::optional<Span::Kind> container_kind(const HtmlTag& tag) {
    if (tag.name() == "audio") return Span::Kind::audio;
    if (tag.name() == "video" || (tag.name() == "div" && !tag.attribute("data-video-id").empty()))
        return Span::Kind::video;
    return std::nullopt;
}

std::string in_script(std::string_view text, Script script) {
    constexpr std::string_view plain = "0123456789+-()";
    using Forms = std::array<std::string_view, plain.size()>;
    constexpr Forms raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "⁺", "⁻", "⁽", "⁾"};
    constexpr Forms sunk{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉", "₊", "₋", "₍", "₎"};
    // Ordinals and footnote marks read well as they are.
    if (trim(text).empty() || is_one_of(text, {"st", "nd", "rd", "th"}) || text.starts_with('['))
        return std::string(text);

    const bool is_raised = script == Script::superscript;
    std::string written;
    for (const char c : replace_all(replace_all(text, "−", "-"), "–", "-")) {
        if (!contains(plain, c)) {
            const bool is_word = std::ranges::all_of(text, is_word_char);
            return (is_raised ? "^" : "_") + (is_word ? std::string(text) : '(' + std::string(text) + ')');
        }
        written += (is_raised ? raised : sunk).at(plain.find(c));
    }
    return written;
}

}  // namespace priorfix
