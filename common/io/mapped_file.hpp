#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace priorfix {

/// A file's bytes, which stay as they are if the file is replaced by another. Copies share them.
class MappedFile {
public:
    MappedFile() = default;
    /// Throws Error.
    explicit MappedFile(const std::filesystem::path& path);

    [[nodiscard]] std::string_view bytes() const { return {start_.get(), size_}; }

private:
    std::shared_ptr<char> start_;
    std::size_t size_ = 0;
};

}  // namespace priorfix
