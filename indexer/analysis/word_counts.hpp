#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/analysis/wording.hpp"

namespace priorfix {

/// Terms in ascending order, with their weight in one thread from 1 to `schema::max_impact`. They point into the
/// lexicon.
using Impacts = std::vector<std::pair<std::string_view, unsigned>>;

/// Counts the words of one thread.
class WordCounts {
public:
    explicit WordCounts(Lexicon& lexicon) : lexicon_(lexicon) {}

    /// Each word of `text` counts this many tenths.
    void add(std::string_view text, unsigned tenths);

    /// BM25's term-frequency factor for each word and each part of one.
    [[nodiscard]] Impacts impacts() const;
    /// Of its addresses and hashes; see `noise_term`.
    [[nodiscard]] const std::set<std::string>& noise_terms() const { return noise_terms_; }
    [[nodiscard]] const std::vector<Joint>& joints() const { return joints_; }

private:
    struct Count {
        const Word* word = nullptr;
        std::uint64_t tenths = 0;
    };

    const WordSides& count(std::string_view typed, unsigned tenths);
    void add_noise_parts(std::string_view identifier);

    Lexicon& lexicon_;
    std::set<std::string> noise_terms_;
    std::vector<std::string_view> parts_;
    std::vector<Count> counts_;
    std::vector<Joint> joints_;
    std::size_t length_ = 0;
};

}  // namespace priorfix
