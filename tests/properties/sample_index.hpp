#pragma once

#include "common/store/index.hpp"

namespace priorfix::properties {

/// The sample forum, indexed at the first call into a folder that goes when the program ends.
[[nodiscard]] Index& sample_index();

/// A search takes far longer than parsing its input, so only some inputs get one.
[[nodiscard]] inline bool gets_whole_search(std::string_view input) {
    return input.size() % 8 == 0;
}

}  // namespace priorfix::properties
