#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "indexer/input/files.hpp"

/// Which files are notes. A folder of notes often holds secrets and other people's text as well.
namespace priorfix {

/// Any text is valid Markdown, so the name has to tell.
[[nodiscard]] bool is_named_like_markdown(std::string_view path);

/// Whether any part of a relative path is hidden, or is a folder of a project's dependencies.
[[nodiscard]] bool is_hidden_or_dependency(std::string_view path);

/// Why each path is no part of the notes.
using LeftOutPaths = std::map<std::string, std::string>;

/// Several paths may come from a shell glob, so they are judged as if they had been found in the folder that holds them
/// all. Empty for a path that is named alone, which is taken as it is.
[[nodiscard]] std::string glob_folder_of(const std::vector<std::string>& paths);

/// A file, or the files below a folder, without hidden ones, dependencies, what git ignores, and links that lead to
/// those or out of the folder. Files that are not Markdown are listed, since they may be archives. Throws Error.
[[nodiscard]] std::vector<SourceFile> list_notes(const std::string& path, const std::string& glob_folder,
                                                 LeftOutPaths& left_out);

}  // namespace priorfix
