#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace priorfix {

struct StoredBytes {
    std::uint64_t offset = 0;
    std::uint32_t size = 0;
};

/// Keeps input that may be larger than memory in a temporary file, which only this process can read.
class ScratchStore {
public:
    /// In $TMPDIR, else /var/tmp, since /tmp is often in memory. Throws Error.
    ScratchStore();

    StoredBytes add(std::string_view bytes);
    void finish_adding();
    /// Thread-safe. REQUIRES: `finish_adding` was called.
    [[nodiscard]] std::string read(StoredBytes bytes) const;

private:
    [[noreturn]] void fail() const;

    std::string folder_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
    std::uint64_t size_ = 0;
};

}  // namespace priorfix
