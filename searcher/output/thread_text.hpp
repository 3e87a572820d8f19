#pragma once

#include <string>

#include "searcher/output/style.hpp"
#include "searcher/results/whole_thread.hpp"

namespace priorfix {

/// The heading and every post, with the answer marked.
[[nodiscard]] std::string to_text(const WholeThread& thread, const Style& style);

}  // namespace priorfix
