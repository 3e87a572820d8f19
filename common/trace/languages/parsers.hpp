#pragma once

#include "common/trace/transcript.hpp"

namespace priorfix {

/// Records what starts at the non-blank line `at` and returns the number of the first line it did not use: `at` itself
/// if it recognised nothing. A parser that gives up must have looked only a bounded number of lines ahead.
using Parser = std::size_t (*)(Transcript& lines, std::size_t at);

std::size_t parse_python(Transcript& lines, std::size_t at);
std::size_t parse_cuda(Transcript& lines, std::size_t at);
std::size_t parse_exception_line(Transcript& lines, std::size_t at);
std::size_t parse_plain_message(Transcript& lines, std::size_t at);

}  // namespace priorfix
