#pragma once

#include "common/trace/transcript.hpp"

namespace priorfix {

/// Takes the errors found in `lines`, the failure that ended the run first and the rest by their roles.
[[nodiscard]] std::vector<ParsedError> root_cause_first(Transcript& lines);

}  // namespace priorfix
