#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

/// Writes that survive a crash. Failures throw Error.
namespace priorfix {

void sync_to_disk(const std::filesystem::path& file_or_folder);

/// Readers see the old content or the new, never a part.
void replace_file(const std::filesystem::path& file, std::string_view content);

using WritePiece = std::function<void(std::string_view)>;
/// The same for content that `spell` gives in pieces.
void replace_file(const std::filesystem::path& file, const std::function<void(const WritePiece&)>& spell);

/// After `sudo priorfix-index compact`, the owner of the index in `folder` must still be able to write it.
void keep_owner(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace priorfix
