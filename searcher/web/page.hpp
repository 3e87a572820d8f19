#pragma once

#include <optional>
#include <string_view>

namespace priorfix::web {

struct PageFile {
    const char* type = nullptr;
    std::string_view content;
};

/// A file of `searcher/web/page`, as it was built into the program.
[[nodiscard]] std::optional<PageFile> page_file(std::string_view path);

}  // namespace priorfix::web
