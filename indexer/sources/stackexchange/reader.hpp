#pragma once

#include <memory>

#include "indexer/sources/reader.hpp"

namespace priorfix {

/// Reads the tables of a Stack Exchange dump, in any order.
[[nodiscard]] std::unique_ptr<FileReader> stackexchange_reader(const ReadingContext& context);

/// For a file that is named like a table, such as Posts.xml or SITE-Posts.7z: a name for its dump. Otherwise empty.
[[nodiscard]] std::string stackexchange_dump_of(const std::string& path);

}  // namespace priorfix
