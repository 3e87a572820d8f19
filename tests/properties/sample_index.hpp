#pragma once

#include "common/store/index.hpp"

namespace priorfix::properties {

/// The sample forum, indexed at the first call into a folder that goes when the program ends.
[[nodiscard]] Index& sample_index();

}  // namespace priorfix::properties
