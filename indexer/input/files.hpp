#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "common/thread/timestamp.hpp"

namespace priorfix {

struct SourceFile {
    std::string path;  ///< "-" is standard input.
    bool in_folder = false;
    std::uint64_t size = 0;
    Timestamp changed_at = 0;  ///< 0 for a pipe.
    std::int64_t stamp = 0;    ///< A hash of its whole path, its size and its time of change.
};

/// Absolute, and without dots or a slash at its end. Links stay, so that one can be pointed at a newer file.
[[nodiscard]] std::string whole_path(const std::string& path);

/// Whether to take a file that was found in a folder, or to look into a subfolder.
using PathFilter = std::function<bool(const std::filesystem::path&)>;

/// The file itself, or every file below a folder in order of name, leaving out hidden ones.
/// A subfolder that cannot be listed is given as a file, and fails when it is read. Throws Error if `path` itself
/// cannot be.
[[nodiscard]] std::vector<SourceFile> list_files(const std::string& path, const PathFilter& takes = {});

}  // namespace priorfix
