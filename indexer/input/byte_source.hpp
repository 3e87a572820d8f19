#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "common/error.hpp"

namespace priorfix {

/// Gives the next bytes of a file, valid until the next call; empty at its end. Throws Error.
using ByteSource = std::function<std::string_view()>;

struct MemberVisitor {
    /// Called for each plain file. `in_archive` is false for a file that was only compressed.
    std::function<void(const std::string& name, bool in_archive, const ByteSource& bytes)> read;
    /// Called for a member that cannot be unpacked, in an archive that goes on after it.
    std::function<void(const std::string& name, const std::string& message, bool is_damaged)> fail;
};

/// Some of what a packed file gave may not be what was packed. Unlike a cut, that only shows afterwards.
struct DamagedData : Error {
    explicit DamagedData(const std::string& message) : Error(Fault::bad_input, message) {}
};

/// Throws Error if `reason` is that the data ends too soon, and else DamagedData.
[[noreturn]] void throw_cannot_unpack(const std::string& name, std::string_view reason);

/// Whether these first bytes of a file may be those of a format with checksums. It needs `packing_sample_bytes`.
[[nodiscard]] bool starts_like_packed(std::string_view bytes);
constexpr std::size_t packing_sample_bytes = 512;

/// Undoes gzip, bzip2, xz and zstd and opens tar and zip archives, by content and not by name.
/// Throws Error if the rest of the data cannot be reached or expands past the limit.
void for_each_member(const std::string& name, const ByteSource& bytes, const MemberVisitor& visit);

[[nodiscard]] bool starts_like_7z(std::string_view bytes);
/// The same for a 7z archive of `size` bytes. Its list of files is at its end, so it cannot be read as a stream.
void for_each_7z_member(const std::string& path, std::uint64_t size, const MemberVisitor& visit);

}  // namespace priorfix
