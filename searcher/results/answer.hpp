#pragma once

#include "searcher/results/result.hpp"

namespace priorfix {

/// The post to show as a thread's fix, if it has one.
[[nodiscard]] std::optional<Answer> choose_answer(const Forum& forum, const Thread& thread);

}  // namespace priorfix
