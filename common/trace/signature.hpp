#pragma once

#include <string>

#include "common/trace/parsed_error.hpp"

namespace priorfix {

/// A readable text that two runs of one failure share: the type, and the masked message up to where it turns to figures
/// or advice, which libraries reword between releases. Without a message, the failing frames stand in.
[[nodiscard]] std::string signature_of(const ParsedError& error);

/// The masked message up to where figures and advice begin, and the detail.
[[nodiscard]] std::string statement_of(const ParsedError& error);

}  // namespace priorfix
