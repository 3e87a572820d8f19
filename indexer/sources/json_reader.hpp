#pragma once

#include <memory>

#include "indexer/sources/reader.hpp"

namespace priorfix {

/// Cuts a file into JSON objects, and has the source that knows each one read it. It claims any file.
[[nodiscard]] std::unique_ptr<FileReader> json_reader(const ReadingContext& context);

}  // namespace priorfix
