#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "common/embedding/model.hpp"
#include "common/store/schema.hpp"

namespace priorfix::embedding {

/// Raise it when the file changes, or what is embedded of a thread. Vectors of another layout are made again.
constexpr std::uint64_t vector_layout = 1;

/// What is kept of one thread.
struct VectorRow {
    ThreadKey key;
    std::uint64_t fingerprint = 0;  ///< Of the whole thread. While it stays the same, the thread need not be read.
    std::uint64_t gist_hash = 0;
    VectorView vector;
};

/// The vectors of one shard, in the machine's byte order: a header, the keys in ascending order, a sketch for each, and
/// a row for each. The header and each row have a checksum, and a row's covers its key and its sketch too.
class VectorFile {
public:
    /// Empty if there is no such file, or one for another model or layout. Throws Error if it is damaged.
    VectorFile(const std::filesystem::path& path, ModelId model);

    [[nodiscard]] std::size_t size() const { return keys_.size(); }
    [[nodiscard]] std::optional<std::size_t> find(ThreadKey key) const;
    /// Its views last as long as this file. Throws Error if it is damaged.
    [[nodiscard]] VectorRow row(std::size_t at) const;
    /// The `count` rows whose sketches are most like that of `vector`, and any that tie with the last.
    [[nodiscard]] std::vector<std::size_t> roughly_nearest(VectorView vector, std::size_t count) const;

    /// Gives a whole file to `write`, in pieces. REQUIRES: `rows` are in ascending order and of one size.
    static void spell(std::span<const VectorRow> rows, ModelId model,
                      const std::function<void(std::string_view)>& write);

private:
    [[noreturn]] void throw_damaged() const;

    std::string path_;
    MappedFile file_;
    std::size_t dimensions_ = 0;
    std::span<const ThreadKey> keys_;
    std::string_view sketches_;
    std::string_view rows_;
};

}  // namespace priorfix::embedding
