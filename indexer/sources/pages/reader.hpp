#pragma once

#include <memory>

#include "indexer/sources/reader.hpp"

namespace priorfix {

/// Reads the topic pages of a Discourse forum that was saved as HTML.
[[nodiscard]] std::unique_ptr<FileReader> pages_reader(const ReadingContext& context);

}  // namespace priorfix
