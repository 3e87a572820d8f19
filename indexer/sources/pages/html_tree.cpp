#include "indexer/sources/pages/html_tree.hpp"

#include <libxml/HTMLparser.h>
#include <libxml/HTMLtree.h>

#include <algorithm>
#include <mutex>

#include "common/text/strings.hpp"

namespace priorfix::pages {
namespace {

const xmlChar* xml_text(const char* text) {
    return reinterpret_cast<const xmlChar*>(text);
}

std::string_view view_of(const xmlChar* text) {
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::string take_text(xmlChar* text) {
    std::string copy(view_of(text));
    xmlFree(text);
    return copy;
}

xmlDoc* parse_page(std::string_view html) {
    static std::once_flag initialised;
    std::call_once(initialised, xmlInitParser);
    constexpr int options =
        HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC;
    return htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr, "UTF-8", options);
}

}  // namespace

std::string_view Element::name() const {
    return node_ == nullptr ? "" : view_of(node_->name);
}

std::string Element::attribute(const char* key) const {
    return node_ == nullptr ? "" : take_text(xmlGetProp(node_, xml_text(key)));
}

bool Element::lists(const char* key, std::string_view word) const {
    return contains(' ' + squeeze_spaces(attribute(key)) + ' ', ' ' + std::string(word) + ' ');
}

std::string Element::value() const {
    for (const auto* key : {"content", "datetime"}) {
        if (auto text = attribute(key); !text.empty()) return text;
    }
    return node_ == nullptr ? "" : squeeze_spaces(take_text(xmlNodeGetContent(node_)));
}

std::string Element::inner_html() const {
    if (node_ == nullptr) return {};
    const std::unique_ptr<xmlOutputBuffer, decltype(&xmlOutputBufferClose)> out(xmlAllocOutputBuffer(nullptr),
                                                                                xmlOutputBufferClose);
    for (auto* child = node_->children; child != nullptr; child = child->next)
        htmlNodeDumpFormatOutput(out.get(), node_->doc, child, "UTF-8", 0);
    return std::string(trim(view_of(xmlOutputBufferGetContent(out.get()))));
}

Element Element::parent() const {
    return Element(node_ != nullptr && node_->parent != nullptr && node_->parent->type == XML_ELEMENT_NODE
                       ? node_->parent
                       : nullptr);
}

void Element::set_attribute(const char* key, const std::string& text) const {
    xmlSetProp(node_, xml_text(key), xml_text(text.c_str()));
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::html_depth.
void Element::unwrap_text() const {
    if (node_ == nullptr || name() == "pre") return;
    for (auto* child = node_->children; child != nullptr; child = child->next) {
        if (child->type == XML_ELEMENT_NODE) Element(child).unwrap_text();
        const auto text = child->type == XML_TEXT_NODE ? view_of(child->content) : "";
        if (!contains(text, "\n ")) continue;
        const auto joined =
            (is_space(text.front()) ? " " : "") + squeeze_spaces(text) + (is_space(text.back()) ? " " : "");
        xmlNodeSetContent(child, xml_text(joined.c_str()));
    }
}

std::vector<Element> Element::find_all(const Test& passes) const {
    std::vector<Element> found;
    for (auto* node = node_ == nullptr ? nullptr : xmlFirstElementChild(node_); node != nullptr;) {
        const bool is_found = passes(Element(node));
        if (is_found) found.emplace_back(node);
        auto* next = is_found ? nullptr : xmlFirstElementChild(node);
        for (; next == nullptr && node != node_; node = node->parent) next = xmlNextElementSibling(node);
        node = next;
    }
    return found;
}

Element Element::find(const Test& passes) const {
    const auto found = find_all(passes);
    return found.empty() ? Element() : found.front();
}

Element Element::find(const char* key, std::string_view word) const {
    return find([&](Element element) { return element.lists(key, word); });
}

HtmlTree::HtmlTree(std::string_view html) : document_(parse_page(html), xmlFreeDoc) {}

Element HtmlTree::root() const {
    return Element(xmlDocGetRootElement(document_.get()));
}

}  // namespace priorfix::pages
