#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace priorfix {

/// Gives the next bytes of a file, valid until the next call; empty at its end. Throws Error.
using ByteSource = std::function<std::string_view()>;

/// Called for each plain file. `in_archive` is false for a file that was only compressed.
using MemberVisitor = std::function<void(const std::string& name, bool in_archive, const ByteSource& bytes)>;

/// Undoes gzip, bzip2, xz and zstd and opens tar and zip archives, by content and not by name.
/// Throws Error if the data is damaged or expands past the limit.
void for_each_member(const std::string& name, const ByteSource& bytes, const MemberVisitor& visit);

}  // namespace priorfix
