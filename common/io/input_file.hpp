#pragma once

#include <string>
#include <string_view>

namespace priorfix {

/// A file, or standard input for "-", read in chunks. Failures throw Error with the file's name.
class InputFile {
public:
    explicit InputFile(const std::string& path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    /// The next bytes, valid until the next call; empty at the end.
    std::string_view read();
    [[nodiscard]] const std::string& name() const { return name_; }

private:
    std::string name_;
    int descriptor_;
    std::string buffer_;
};

}  // namespace priorfix
