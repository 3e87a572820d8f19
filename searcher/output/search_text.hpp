#pragma once

#include <string>

#include "searcher/output/style.hpp"
#include "searcher/results/result.hpp"

namespace priorfix::output {

/// Each result with its snippet and the start of its answer.
[[nodiscard]] std::string to_text(const results::SearchReply& reply, const Style& style);

/// One line for each result, in tab-separated fields: name, solved mark, date, title and link.
[[nodiscard]] std::string to_lines(const results::SearchReply& reply, const Style& style);

/// The nearest threads and what each lacks.
[[nodiscard]] std::string nearest_text(const results::SearchReply& reply, const Style& style);

}  // namespace priorfix::output
