#pragma once

#include <vector>

#include "searcher/match/clues.hpp"
#include "searcher/match/id_table.hpp"

namespace priorfix {

/// Compares the paste's stacks with others. A frame counts by its rarity and its nearness to the failure.
class FrameComparer {
public:
    explicit FrameComparer(const Clues& clues);

    /// From 0 to 1: how much of the paste's stacks is there, at a like distance from the failure.
    [[nodiscard]] double compare(const std::vector<WordId>& frames) const;

    /// From 0 (no stack, or only common frames) to 1.
    [[nodiscard]] double distinctiveness() const;

private:
    struct Entry {
        double weight = 0;
        double rarity = 0;
        double depth = 0;
    };

    IdTable<Entry> entries_;
    double total_ = 0;
    double best_alignment_ = 0;
};

}  // namespace priorfix
