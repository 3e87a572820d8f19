#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace priorfix {

/// Keeps the last `limits::paste_bytes` of a stream, from the start of a line.
class PasteBuffer {
public:
    void append(std::string_view text);
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool is_partial() const;

private:
    std::string tail_;
    std::uint64_t total_ = 0;
};

/// Reads a file, or standard input for "-", with a prompt if that is a terminal and a note if only the end is used.
/// Throws Error if it is unreadable or empty.
[[nodiscard]] std::string read_paste(const std::string& path);

/// Throws Error if the paste holds no text.
void require_text(std::string_view paste);

}  // namespace priorfix
