#pragma once

#include "searcher/api/paste.hpp"

namespace priorfix::cli {

/// What the current pane of tmux holds, without what earlier runs of `priorfix --screen` printed. Throws Error.
[[nodiscard]] api::Paste read_scrollback();

}  // namespace priorfix::cli
