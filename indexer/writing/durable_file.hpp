#pragma once

#include <filesystem>
#include <string_view>

/// Writes that survive a crash. Failures throw Error.
namespace priorfix {

void sync_to_disk(const std::filesystem::path& file_or_folder);

/// Readers see the old content or the new, never a part.
void replace_file(const std::filesystem::path& file, std::string_view content);

}  // namespace priorfix
