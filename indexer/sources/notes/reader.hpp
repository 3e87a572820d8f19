#pragma once

#include <memory>

#include "indexer/sources/reader.hpp"

namespace priorfix {

/// Reads Markdown files, in a source that was added as notes.
[[nodiscard]] std::unique_ptr<FileReader> notes_reader(const ReadingContext& context);

}  // namespace priorfix
