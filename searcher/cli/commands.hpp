#pragma once

#include <cstdint>
#include <string>

#include "common/cli/command.hpp"
#include "searcher/match/matcher.hpp"
#include "searcher/paste.hpp"

namespace priorfix {

[[nodiscard]] cli::Command match_command();
[[nodiscard]] cli::Command search_command();
[[nodiscard]] cli::Command show_command();
[[nodiscard]] cli::Command run_command();
[[nodiscard]] cli::Command parse_command();

[[nodiscard]] inline cli::Program searcher_program() {
    return {"priorfix",
            "finds the forum threads where your error was already solved",
            {match_command(), search_command(), show_command(), run_command(), parse_command()},
            true};
}

/// The most results that one reply holds.
constexpr std::int64_t max_limit = 1000;

/// For the commands that match a paste.
[[nodiscard]] cli::Option filter_option();
[[nodiscard]] MatchOptions match_options(const cli::Arguments& arguments, std::int64_t default_limit);

/// The paste that a command's operands name: a file, or standard input. Throws Error.
[[nodiscard]] Paste paste_from(const cli::Arguments& arguments);

}  // namespace priorfix
