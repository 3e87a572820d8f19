#include "searcher/paste.hpp"

#include <unistd.h>

#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "common/io/input_file.hpp"
#include "common/limits.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix {

void PasteBuffer::append(std::string_view text) {
    total_ += text.size();
    tail_ += text;
    if (tail_.size() > 2 * limits::paste_bytes) tail_.erase(0, tail_.size() - limits::paste_bytes);
}

bool PasteBuffer::is_partial() const {
    return total_ > limits::paste_bytes;
}

std::string PasteBuffer::text() const {
    if (!is_partial()) return tail_;
    const auto end = std::string_view(tail_).substr(tail_.size() - limits::paste_bytes);
    const auto first_break = end.substr(0, limits::line_bytes).find('\n');
    return std::string(first_break == npos ? end : end.substr(first_break + 1));
}

std::string read_paste(const std::string& path) {
    if (path == "-" && cli::is_terminal(STDIN_FILENO)) {
        cli::write_all(STDERR_FILENO, "Paste the error, then press Ctrl-D on a new line.\n");
    }
    InputFile input(path);
    Utf8Decoder decoder;
    PasteBuffer buffer;
    for (auto chunk = input.read(); !chunk.empty(); chunk = input.read()) buffer.append(decoder.decode(chunk));
    if (buffer.is_partial()) {
        cli::warn("only the last " + limits::in_mebibytes(limits::paste_bytes) + " of " + input.name() + " was used");
    }
    auto paste = buffer.text();
    require_text(paste);
    return paste;
}

void require_text(std::string_view paste) {
    if (trim(paste).empty())
        throw Error(Fault::bad_input, "the paste is empty; give an error's text in a file or on standard input");
}

}  // namespace priorfix
