#include "searcher/web/page.hpp"

#include <map>

#include "common/text/strings.hpp"

namespace priorfix::web {

std::optional<PageFile> page_file(std::string_view path) {
    static const std::map<std::string_view, std::string_view> files{
#include "page_files.inc"
    };
    static const std::map<std::string_view, const char*> types{{"html", "text/html; charset=utf-8"},
                                                               {"css", "text/css; charset=utf-8"},
                                                               {"js", "text/javascript; charset=utf-8"},
                                                               {"svg", "image/svg+xml"}};
    const auto file = consume(path, "/") ? files.find(path.empty() ? "index.html" : path) : files.end();
    if (file == files.end()) return std::nullopt;
    return PageFile{types.at(after_last_of(file->first, ".")), file->second};
}

}  // namespace priorfix::web
