#include "common/cooked/html_limits.hpp"

#include <algorithm>

#include "common/cooked/html_events.hpp"
#include "common/limits.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

class IgnoringHandler final : public HtmlHandler {
public:
    void open(const HtmlTag& /*tag*/) override {}
    void close() override {}
    void text(std::string_view /*text*/) override {}
};

std::string_view from_first_of(std::string_view text, std::string_view stops) {
    return text.substr(std::min(text.find_first_of(stops), text.size()));
}

/// Moves `tag` past a name and its value, if it has one.
void skip_attribute(std::string_view& tag) {
    tag = trim_left(from_first_of(tag.substr(1), " \t\r\n=>"));
    if (!consume(tag, "=")) return;
    tag = trim_left(tag);
    const bool is_quoted = starts_with_any(tag, {"\"", "'"});
    tag = trim_left(is_quoted ? after(tag.substr(1), tag.substr(0, 1)) : from_first_of(tag, " \t\r\n>"));
}

/// libxml2 compares each attribute with all before it, and calls no handler until the tag ends, so it cannot tell us.
bool has_crowded_tag(std::string_view html) {
    while (html.size() > 2 * limits::html_attributes) {
        html = after(html, "<");
        if (html.empty() || !is_letter(html.front())) continue;
        skip_attribute(html);  // The tag's own name.
        for (std::size_t count = 1; !html.empty() && html.front() != '>'; ++count) {
            if (count > limits::html_attributes) return true;
            skip_attribute(html);
        }
    }
    return false;
}

}  // namespace

std::string exceeded_html_limit(std::string_view html) {
    if (html.size() > limits::post_bytes)
        return "is larger than the limit of " + limits::in_mebibytes(limits::post_bytes);
    if (has_crowded_tag(html)) {
        return "has an HTML tag with more than the limit of " + counted(limits::html_attributes, "attribute");
    }
    IgnoringHandler nobody;
    const bool may_be_deep = static_cast<std::size_t>(std::ranges::count(html, '<')) > limits::html_depth;
    if (may_be_deep && !read_html(html, nobody)) {
        return "has HTML nested deeper than the limit of " + counted(limits::html_depth, "level");
    }
    return {};
}

}  // namespace priorfix
