#pragma once

#include <libxml/tree.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace priorfix::pages {

/// An element of a parsed page, or none. Every question to none has an empty answer.
class Element {
public:
    using Test = std::function<bool(Element)>;

    explicit Element(xmlNode* node = nullptr) : node_(node) {}
    explicit operator bool() const { return node_ != nullptr; }

    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] std::string attribute(const char* key) const;
    /// Whether an attribute that lists words, such as `class`, has this one.
    [[nodiscard]] bool lists(const char* key, std::string_view word) const;
    /// Its microdata value: `content`, `datetime`, or else its text.
    [[nodiscard]] std::string value() const;
    [[nodiscard]] std::string inner_html() const;
    [[nodiscard]] Element parent() const;
    void set_attribute(const char* key, const std::string& text) const;
    /// Undoes the line breaks and indentation that a tool put into its text, which a browser ignores.
    void unwrap_text() const;

    /// In order. It does not look inside those that pass.
    [[nodiscard]] std::vector<Element> find_all(const Test& passes) const;
    [[nodiscard]] Element find(const Test& passes) const;
    [[nodiscard]] Element find(const char* key, std::string_view word) const;

private:
    xmlNode* node_;
};

class HtmlTree {
public:
    /// Never prints or uses the network. REQUIRES: `html` is within the limits of a post.
    explicit HtmlTree(std::string_view html);
    [[nodiscard]] Element root() const;

private:
    std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> document_;
};

}  // namespace priorfix::pages
