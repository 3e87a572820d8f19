#pragma once

#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/analysis/wording.hpp"

namespace priorfix {

/// Terms with their weight in one thread, from 1 to `schema::max_impact`. They point into the lexicon.
using Impacts = std::vector<std::pair<std::string_view, unsigned>>;

/// Counts the words of one thread.
class WordCounts {
public:
    explicit WordCounts(Lexicon& lexicon) : lexicon_(lexicon) {}

    /// Each word of `text` counts `weight` times.
    void add(std::string_view text, double weight);

    /// BM25's term-frequency factor for each word and each part of one.
    [[nodiscard]] Impacts impacts() const;

private:
    Lexicon& lexicon_;
    std::unordered_map<const Word*, double> counts_;
    double length_ = 0;
};

}  // namespace priorfix
