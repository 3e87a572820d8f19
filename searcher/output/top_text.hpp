#pragma once

#include <string>

#include "searcher/api/top.hpp"
#include "searcher/output/style.hpp"

namespace priorfix::output {

[[nodiscard]] std::string to_text(const api::TopReply& reply, const Style& style);

}  // namespace priorfix::output
