#pragma once

#include <string>

#include "common/error.hpp"
#include "indexer/input/byte_source.hpp"

namespace priorfix {

/// Some of what a gzip stream gave was not what was packed. Only its end tells.
struct WrongChecksum : Error {
    explicit WrongChecksum(const std::string& name)
        : Error(Fault::bad_input,
                name + ": its gzip checksum is wrong, so its text is damaged; copy it again, and add the new copy") {}
};

[[nodiscard]] inline bool starts_like_gzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

/// Gives `bytes` inflated if they are gzip, and else as they are. This uses zlib, since libarchive does not check the
/// checksum. Reading throws WrongChecksum, or Error for other damage. `bytes` must outlive the result.
[[nodiscard]] ByteSource without_gzip(const std::string& name, const ByteSource& bytes);

}  // namespace priorfix
