#pragma once

#include <string>

#include "searcher/output/style.hpp"
#include "searcher/results/result.hpp"

namespace priorfix {

/// The lines that lists of matches, lists of search results and whole threads have in common.

[[nodiscard]] std::string title_or_placeholder(const std::string& title);

/// Name, match, solved mark and date, on one line without a newline.
[[nodiscard]] std::string facts_line(const Result& result, const Style& style);

/// The indentation below a rank such as "12. ".
[[nodiscard]] std::string margin_for(std::size_t rank);

/// The rank and title, then the facts.
[[nodiscard]] std::string result_heading(const Result& result, std::size_t rank, const Style& style);

/// " by ann (post 2)".
[[nodiscard]] std::string byline(const ShownPost& post);

/// "Likely answer". Only an accepted one is called so.
[[nodiscard]] std::string kind_label(const Answer& answer);
/// Its kind, its author and where it stands.
[[nodiscard]] std::string answer_heading(const Answer& answer);
/// Its kind and its first words, without a newline.
[[nodiscard]] std::string answer_start(const Answer& answer, std::size_t max_bytes, const Style& style);
[[nodiscard]] Tone tone_of(AnswerKind kind);

/// A line for each feature that counts, largest first.
[[nodiscard]] std::string explanation_table(std::vector<Contribution> parts, const Style& style);

}  // namespace priorfix
