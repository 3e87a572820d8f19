#pragma once

#include <string>
#include <string_view>

namespace priorfix {

/// A start tag; valid only while it is being handled.
class HtmlTag {
public:
    HtmlTag(std::string_view name, const unsigned char** attributes) : name_(name), attributes_(attributes) {}

    [[nodiscard]] std::string_view name() const { return name_; }
    /// Empty if absent.
    [[nodiscard]] std::string_view attribute(std::string_view key) const;
    [[nodiscard]] bool has_class(std::string_view wanted) const;

private:
    std::string_view name_;
    const unsigned char** attributes_;
};

class HtmlHandler {
public:
    virtual ~HtmlHandler() = default;
    virtual void open(const HtmlTag& tag) = 0;
    /// Closes the innermost open element, also one that the HTML left open.
    virtual void close() = 0;
    /// With entities decoded.
    virtual void text(std::string_view text) = 0;
};

/// Feeds a fragment of UTF-8 HTML to `handler`. Never prints or uses the network. Returns false if it had to stop at
/// `limits::html_depth`.
bool read_html(std::string_view html, HtmlHandler& handler);

/// `text` with "&quot;" and the like as the characters that they stand for. Everything else stays, tags too.
[[nodiscard]] std::string decode_entities(std::string_view text);

}  // namespace priorfix
