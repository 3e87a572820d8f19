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

HtmlHandler& handler_of(void* context) {
    return *static_cast<HtmlHandler*>(static_cast<htmlParserCtxtPtr>(context)->_private);
}

void on_start(void* context, const xmlChar* name, const xmlChar** attributes) {
    constexpr std::size_t html_and_body = 2;
    auto* parser = static_cast<htmlParserCtxtPtr>(context);
    if (static_cast<std::size_t>(parser->nameNr) > limits::html_depth + html_and_body) {
        return xmlStopParser(parser);
    }
    handler_of(context).open({xml_view(name), attributes});
}

void on_end(void* context, const xmlChar* /*name*/) {
    handler_of(context).close();
}

void on_text(void* context, const xmlChar* text, int size) {
    handler_of(context).text({reinterpret_cast<const char*>(text), static_cast<std::size_t>(size)});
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
    constexpr int most_kept_names = 1000;
    thread_local std::unique_ptr<htmlParserCtxt, decltype(&htmlFreeParserCtxt)> context(nullptr, htmlFreeParserCtxt);
    if (!context || xmlDictSize(context->dict) > most_kept_names) context.reset(htmlNewParserCtxt());
    if (!context) throw std::bad_alloc();
    *context->sax = {};
    context->sax->startElement = on_start;
    context->sax->endElement = on_end;
    context->sax->characters = on_text;
    context->sax->ignorableWhitespace = on_text;
    context->sax->cdataBlock = on_text;
    context->_private = &handler;

    // The parser stops at a NUL, and treats text before the first tag differently from text in a body.
    auto page = "<body>" + std::string(html);
    if (contains(page, '\0')) std::erase(page, '\0');
    constexpr int options =
        HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC;
    xmlFreeDoc(
        htmlCtxtReadMemory(context.get(), page.data(), static_cast<int>(page.size()), nullptr, "UTF-8", options));
    const bool was_stopped = context->disableSAX != 0;
    if (was_stopped) context.reset();
    return !was_stopped;
}

}  // namespace priorfix
