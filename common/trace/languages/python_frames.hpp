#pragma once

#include <optional>
#include <string_view>

#include "common/trace/parsed_error.hpp"

namespace priorfix {

/// Reads a frame as CPython, faulthandler, IPython, Colab, pytest or rich print it.
[[nodiscard]] std::optional<Frame> read_python_frame(std::string_view line);

/// The forms that only mean a frame inside a traceback: what is left of one after a forum or mail program had it.
[[nodiscard]] std::optional<Frame> read_damaged_python_frame(std::string_view line);

}  // namespace priorfix
