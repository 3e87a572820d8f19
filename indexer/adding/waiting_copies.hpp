#pragma once

#include <utility>
#include <vector>

#include "common/limits.hpp"
#include "indexer/sources/copy.hpp"

namespace priorfix {

/// Copies that are held back until a later one shows where they belong.
class WaitingCopies {
public:
    void add(Copy copy) {
        bytes_ += copy.thread.cooked_bytes();
        copies_.push_back(std::move(copy));
    }
    [[nodiscard]] bool empty() const { return copies_.empty(); }
    /// Whether they take too much memory to wait any longer.
    [[nodiscard]] bool is_full() const { return copies_.size() >= max_copies || bytes_ >= max_bytes; }
    /// In the order in which they came.
    std::vector<Copy> take() { return std::exchange(*this, {}).copies_; }

private:
    static constexpr std::size_t max_copies = 2000;
    static constexpr std::size_t max_bytes = 32 * limits::mebibyte;

    std::vector<Copy> copies_;
    std::size_t bytes_ = 0;
};

}  // namespace priorfix
