#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace priorfix {

/// Gives the next bytes of a file, valid until the next call; empty at its end. Throws Error.
using ByteSource = std::function<std::string_view()>;

struct MemberVisitor {
    /// Called for each plain file. `in_archive` is false for a file that was only compressed.
    std::function<void(const std::string& name, bool in_archive, const ByteSource& bytes)> read;
    /// Called for a member that cannot be unpacked, in an archive that goes on after it.
    std::function<void(const std::string& message)> fail;
};

[[noreturn]] void throw_cannot_unpack(const std::string& name, std::string_view reason);

/// Reads a gzip stream to its end, and throws WrongChecksum if it has one. Other faults are left to the real reading,
/// which keeps what comes before them.
void verify_gzip(const std::string& name, const ByteSource& bytes);

/// Undoes gzip, bzip2, xz and zstd and opens tar and zip archives, by content and not by name.
/// Throws Error if the rest of the data cannot be reached or expands past the limit.
void for_each_member(const std::string& name, const ByteSource& bytes, const MemberVisitor& visit);

[[nodiscard]] bool starts_like_7z(std::string_view bytes);
/// The same for a 7z archive of `size` bytes. Its list of files is at its end, so it cannot be read as a stream.
void for_each_7z_member(const std::string& path, std::uint64_t size, const MemberVisitor& visit);

}  // namespace priorfix
