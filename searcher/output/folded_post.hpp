#pragma once

#include <string>
#include <vector>

#include "common/cooked/blocks.hpp"

/// A post cut down so that its advice comes first.
namespace priorfix::output {

struct FoldedPost {
    std::vector<Block> blocks;
    bool is_shortened = false;  ///< More than a greeting is left out.
};

/// Drops the greeting, keeps one line of each quoted post and link preview, and cuts very long code and posts.
[[nodiscard]] FoldedPost fold_post(const std::vector<Block>& blocks);

/// The author's first words after any greeting, on one line.
[[nodiscard]] std::string opening_words(const std::vector<Block>& blocks, std::size_t max_bytes);

}  // namespace priorfix::output
