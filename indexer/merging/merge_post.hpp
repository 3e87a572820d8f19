#pragma once

#include "common/thread/thread.hpp"

namespace priorfix {

/// One post from two versions of it: the later edit, with its blanks filled from the other. `preferred` wins a tie,
/// unless it is from a saved page and the other from the forum's own data.
[[nodiscard]] Post merge_post(const Post& preferred, const Post& other);

/// Gives `value` the other's if it is empty.
template <typename Value>
void fill_blank(Value& value, const Value& other) {
    if (value == Value{}) value = other;
}

}  // namespace priorfix
