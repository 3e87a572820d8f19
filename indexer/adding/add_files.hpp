#pragma once

#include <string>
#include <vector>

#include "indexer/adding/forum_choice.hpp"
#include "indexer/report.hpp"
#include "indexer/sources/files.hpp"
#include "indexer/writing/index_writer.hpp"

namespace priorfix {

/// Files whose forum is settled together.
struct FileSource {
    std::string path;  ///< What the user named, or the folder that its files share.
    std::vector<SourceFile> files;
};

/// One source for each path, except that files named after topic ids in one folder, as from `topics/*.json`, are one.
/// A path that cannot be listed is reported.
[[nodiscard]] std::vector<FileSource> find_sources(const std::vector<std::string>& paths, Report& report);

/// Reads the sources into the index, without committing.
void add_sources(const std::vector<FileSource>& sources, const ForumChoice& choice, IndexWriter& writer,
                 Report& report);

}  // namespace priorfix
