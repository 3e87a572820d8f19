#pragma once

#include <string>

#include "searcher/api/whole_thread.hpp"
#include "searcher/output/style.hpp"

namespace priorfix::output {

/// The heading and every post, with the answer marked.
[[nodiscard]] std::string to_text(const api::WholeThread& thread, const Style& style);

}  // namespace priorfix::output
