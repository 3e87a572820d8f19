#pragma once

#include <filesystem>

namespace priorfix {

/// Keeps writers out of an index folder for as long as it lives. Taking it needs no right to write.
class WriterLock {
public:
    /// Throws Error if another has it.
    explicit WriterLock(const std::filesystem::path& folder);
    WriterLock(const WriterLock&) = delete;
    WriterLock& operator=(const WriterLock&) = delete;
    ~WriterLock();

private:
    int descriptor_;
};

}  // namespace priorfix
