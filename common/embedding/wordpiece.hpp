#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "common/json/reader.hpp"

namespace priorfix::embedding {

using TokenIds = std::vector<std::int64_t>;

/// BERT's tokenizer, as a model's tokenizer.json describes it. Thread-safe.
class WordPiece {
public:
    /// Throws Error for a tokenizer of another kind.
    explicit WordPiece(std::string tokenizer_json);

    /// At most `most` ids, with those that mark the start and the end.
    [[nodiscard]] TokenIds tokenize(std::string_view text, std::size_t most) const;

private:
    [[nodiscard]] std::string normalise(std::string_view text) const;
    void add_words(std::string_view text, std::size_t most, TokenIds& ids) const;
    void add_pieces(std::string_view word, TokenIds& ids) const;
    [[nodiscard]] std::int64_t id_of(std::string_view token) const;

    json::Document description_;  ///< The views below point into it.
    std::unordered_map<std::string_view, std::int64_t> vocabulary_;
    std::vector<std::string_view> special_tokens_;
    std::string continuation_;
    std::size_t longest_word_ = 0;
    std::int64_t unknown_ = 0;
    std::int64_t start_ = 0;
    std::int64_t end_ = 0;
    bool lowers_case_ = false;
    bool strips_accents_ = false;
};

}  // namespace priorfix::embedding
