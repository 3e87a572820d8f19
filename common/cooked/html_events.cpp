#include "common/cooked/html_events.hpp"

#include <libxml/HTMLparser.h>
#include <libxml/parser.h>

#include <memory>
#include <mutex>
#include <new>

#include "common/limits.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

std::string_view xml_view(const xmlChar* text) {
    return text == nullptr ? std::string_view() : reinterpret_cast<const char*>(text);
}

/// libxml2 is closing off the fields of its parser, so what we need to know is kept here.
struct HtmlParser {
    std::unique_ptr<htmlParserCtxt, decltype(&htmlFreeParserCtxt)> context{nullptr, htmlFreeParserCtxt};
    std::size_t bytes_parsed = 0;
    HtmlHandler* handler = nullptr;
    std::size_t open_elements = 0;
    bool is_too_deep = false;
};

thread_local HtmlParser html_parser;

void on_start(void* /*context*/, const xmlChar* name, const xmlChar** attributes) {
    constexpr std::size_t html_and_body = 2;
    if (++html_parser.open_elements > limits::html_depth + html_and_body) {
        html_parser.is_too_deep = true;
        return xmlStopParser(html_parser.context.get());
    }
    html_parser.handler->open({xml_view(name), attributes});
}

void on_end(void* /*context*/, const xmlChar* /*name*/) {
    if (html_parser.open_elements > 0) --html_parser.open_elements;
    html_parser.handler->close();
}

void on_text(void* /*context*/, const xmlChar* text, int size) {
    html_parser.handler->text({reinterpret_cast<const char*>(text), static_cast<std::size_t>(size)});
}

htmlParserCtxt* new_parser_context() {
    htmlSAXHandler events{};
    events.startElement = on_start;
    events.endElement = on_end;
    events.characters = events.ignorableWhitespace = events.cdataBlock = on_text;
#if LIBXML_VERSION >= 21100
    auto* context = htmlNewSAXParserCtxt(&events, nullptr);
#else
    auto* context = htmlNewParserCtxt();
    if (context != nullptr) *context->sax = events;
#endif
    if (context == nullptr) throw std::bad_alloc();
    return context;
}

}  // namespace

std::string_view HtmlTag::attribute(std::string_view key) const {
    for (const auto* const* pair = attributes_; pair != nullptr && pair[0] != nullptr; pair += 2) {
        if (xml_view(pair[0]) == key) return xml_view(pair[1]);
    }
    return {};
}

bool HtmlTag::has_class(std::string_view wanted) const {
    for (auto classes = attribute("class"); !classes.empty(); classes = after(classes, " ")) {
        if (before(classes, " ") == wanted) return true;
    }
    return false;
}

bool read_html(std::string_view html, HtmlHandler& handler) {
    static std::once_flag initialised;
    std::call_once(initialised, xmlInitParser);
    // Making a context takes as long as parsing a short post. It keeps every name that it has met, so it is not kept
    // for ever.
    constexpr std::size_t bytes_per_context = 32'768;
    auto& parser = html_parser;
    if (!parser.context || parser.is_too_deep || parser.bytes_parsed > bytes_per_context) {
        parser = {};
        parser.context.reset(new_parser_context());
    }
    parser.bytes_parsed += html.size();
    parser.handler = &handler;
    parser.open_elements = 0;

    // The parser stops at a NUL, and treats text before the first tag differently from text in a body.
    auto page = "<body>" + std::string(html);
    if (contains(page, '\0')) std::erase(page, '\0');
    constexpr int options =
        HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC;
    xmlFreeDoc(htmlCtxtReadMemory(parser.context.get(), page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
                                  options));
    return !parser.is_too_deep;
}

std::string decode_entities(std::string_view text) {
    struct Collector : HtmlHandler {
        void open(const HtmlTag& /*tag*/) override {}
        void close() override {}
        void text(std::string_view part) override { plain += part; }
        std::string plain;
    } collector;
    read_html("<pre>" + replace_all(text, "<", "&lt;"), collector);
    return std::move(collector.plain);
}

}  // namespace priorfix
