#pragma once

#include "indexer/adding/add_files.hpp"

namespace priorfix {

/// Reads the files of one source, and gives each thread to the writer, in the forum that it belongs to.
[[nodiscard]] SourceOutcome read_source(const FileSource& source, IndexWriter& writer, Report& report);

}  // namespace priorfix
