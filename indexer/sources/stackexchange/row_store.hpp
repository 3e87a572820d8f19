#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace priorfix::stackexchange {

struct StoredRow {
    std::uint64_t offset = 0;
    std::uint32_t size = 0;
};

/// Keeps rows in a temporary file until their threads are complete, since a dump can be larger than memory.
class RowStore {
public:
    /// In $TMPDIR, else /var/tmp, since /tmp is often in memory. Throws Error.
    RowStore();

    StoredRow add(std::string_view row);
    void finish_adding();
    /// Thread-safe. REQUIRES: `finish_adding` was called.
    [[nodiscard]] std::string read(StoredRow row) const;

private:
    [[noreturn]] void fail() const;

    std::string folder_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
    std::uint64_t size_ = 0;
};

}  // namespace priorfix::stackexchange
