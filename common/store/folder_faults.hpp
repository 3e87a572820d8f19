#pragma once

#include <filesystem>
#include <string>

/// What can be wrong with an index's folder, apart from damage inside a table.
namespace priorfix {

/// Whether the stub is missing, blank, cut short, or names a generation that is not there.
[[nodiscard]] bool lacks_usable_stub(const std::string& folder);

/// The generation that a lost stub should name: the fullest one that opens. Empty if none holds a thread. Throws Error
/// if there are tables that may hold threads, but no generation that opens.
[[nodiscard]] std::string generation_to_recover(const std::string& folder);

/// A generation with threads that was published after `current`, as when a backup is copied over an index. Empty if
/// there is none.
[[nodiscard]] std::string newer_generation(const std::string& folder, const std::string& current);

enum class Access { read, write };

/// Throws Error, which names the file and its owner, unless this user may use `folder` and the files directly in it.
void require_access(const std::filesystem::path& folder, Access access);
/// The same for one file or folder.
void require_access_to(const std::filesystem::path& path, Access access);

}  // namespace priorfix
