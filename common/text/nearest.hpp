#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace priorfix {

/// How many insertions, deletions, replacements and swaps of neighbours turn `a` into `b`.
[[nodiscard]] std::size_t edit_distance(std::string_view a, std::string_view b);

/// The most edits that still count as a slip in typing `word`.
[[nodiscard]] constexpr std::size_t tolerated_edits(std::string_view word) {
    return word.size() < 6 ? 1 : 2;
}

/// The choice that `typed` is most likely a slip for, or the start of; empty if there is none.
[[nodiscard]] std::string nearest_word(std::string_view typed, const std::vector<std::string>& choices);

}  // namespace priorfix
