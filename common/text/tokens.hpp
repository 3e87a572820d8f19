#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Code-aware tokens. `torch.nn.BatchNorm2d` is three words, and the last has the parts batch, norm and 2d.
namespace priorfix {

/// Walks the words of a text as they were typed: identifiers, numbers, `C++`, and single characters of scripts that
/// use no spaces. Accepts any bytes.
class WordScanner {
public:
    explicit WordScanner(std::string_view text) : text_(text) {}

    /// A view into the text; empty at the end.
    std::string_view next();

private:
    std::string_view text_;
    std::size_t at_ = 0;
};

/// Every word of `text`, as views into it.
[[nodiscard]] std::vector<std::string_view> words_of(std::string_view text);

/// A word as the index holds it: folded and without underscores, so `DataLoader` and `data_loader` are one term.
[[nodiscard]] std::string term_of(std::string_view word);

/// Replaces `parts` with the pieces of an identifier, as typed. A plain word is its own only part.
void split_identifier(std::string_view word, std::vector<std::string_view>& parts);

/// Addresses, offsets and hashes differ in every run. Status codes such as 0x80004005 are not noise.
[[nodiscard]] bool is_noise(std::string_view word);

/// The term for a word that is noise: "N" and its first digits after any zeros. Many such words share a term, so it
/// hardly adds to the index, and a search for one still reads few threads.
[[nodiscard]] std::string noise_term(std::string_view word);

/// The English stem of a term; identifiers with digits and other scripts stay as they are. Thread-safe.
[[nodiscard]] std::string stem_of(const std::string& term);

/// Whether two neighbouring words of one text are written like "add-on", which others write as one word.
[[nodiscard]] bool are_hyphenated(std::string_view first, std::string_view second);

}  // namespace priorfix
