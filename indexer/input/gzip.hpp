#pragma once

#include <string>

#include "common/error.hpp"
#include "indexer/input/byte_source.hpp"

namespace priorfix {

[[nodiscard]] inline bool starts_like_gzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

/// Gives `bytes` inflated if they are gzip, and else as they are. This uses zlib, since libarchive does not check the
/// checksum. Reading throws DamagedData, or Error if they are cut short. `bytes` must outlive the result.
[[nodiscard]] ByteSource without_gzip(const std::string& name, const ByteSource& bytes);

}  // namespace priorfix
