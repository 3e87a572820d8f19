#pragma once

#include <vector>

#include "searcher/match/clues.hpp"
#include "searcher/match/id_table.hpp"

namespace priorfix {

/// Compares the paste's stacks with others. A frame counts by its rarity and its nearness to the failure.
class FrameComparer {
public:
    explicit FrameComparer(const Clues& clues);

    struct Overlap {
        double shared = 0;   ///< From 0 to 1: how much of the paste's stacks is there.
        double aligned = 0;  ///< The same, but only at a like distance from the failure.
    };
    [[nodiscard]] Overlap compare(const std::vector<WordId>& frames) const;

    /// The sum of the frames' weights; 0 for a paste without a stack.
    [[nodiscard]] double information() const { return total_; }

private:
    struct Entry {
        double weight = 0;
        double rarity = 0;
        double depth = 0;
    };
    IdTable<Entry> entries_;
    double total_ = 0;
    double top_total_ = 0;
};

}  // namespace priorfix
