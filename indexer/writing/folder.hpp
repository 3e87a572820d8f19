#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include "indexer/writing/full_disk_guard.hpp"
#include "indexer/writing/writer_lock.hpp"

namespace priorfix {

/// Throws Error if `path` is a stub file, a folder with one, or a replica.
void require_own_folder(const std::string& path);

/// The right to write an index folder, held for as long as this lives.
///
/// The folder holds a lock, generations of the database, and a stub that names the current one. Replacing the stub is
/// atomic, so a generation is either published whole or is litter that the next writer clears away.
class IndexFolder {
public:
    enum class IfMissing { create, fail };

    /// Repairs a lost stub. Throws Error if another writer has it, if it holds other files and no index, or if its stub
    /// names an older generation than it holds.
    IndexFolder(const std::string& path, IfMissing if_missing);
    IndexFolder(const IndexFolder&) = delete;
    IndexFolder& operator=(const IndexFolder&) = delete;
    ~IndexFolder();

    [[nodiscard]] std::string path() const { return path_.string(); }
    /// Empty until one is published.
    [[nodiscard]] const std::filesystem::path& current_generation() const { return current_; }
    /// A path for a new generation, or for a part of one. Thread-safe.
    [[nodiscard]] std::filesystem::path new_generation();
    /// Makes a finished generation the current one and removes all others.
    void publish(const std::filesystem::path& generation);

private:
    void check_ownership(IfMissing if_missing) const;
    void write_stub(const std::string& generation) const;
    void remove_other_generations() const noexcept;

    std::filesystem::path path_;
    std::filesystem::path current_;
    std::mutex numbering_;
    std::int64_t last_number_ = 0;
    std::optional<WriterLock> lock_;
    FullDiskGuard guard_{[this] { remove_other_generations(); }};
};

}  // namespace priorfix
