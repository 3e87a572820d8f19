#include <filesystem>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "searcher/cli/commands.hpp"
#include "searcher/paste.hpp"

namespace priorfix {

Paste paste_from(const cli::Arguments& arguments) {
    const auto& operands = arguments.operands;
    if (operands.size() > 1) {
        throw Error(Fault::usage,
                    "give one file; to match an error's text put it in quotes, and for keywords use `priorfix search`");
    }
    if (operands.empty()) return read_paste("-");
    const auto& operand = operands.front();
    std::error_code failure;
    const bool is_missing =
        operand != "-" && !std::filesystem::exists(operand, failure) && failure != std::errc::permission_denied;
    if (!is_missing) return read_paste(operand);

    // No file is likely to be named like an error message.
    const bool reads_like_an_error = contains(operand, ": ") || std::ranges::count(operand, ' ') >= 3;
    const bool is_named_like_a_log = ends_with_any(lowered(operand), {".txt", ".log"}) && !contains(operand, ": ");
    if (contains(operand, '\n') || (reads_like_an_error && !is_named_like_a_log)) return paste_of(operand);
    if (is_named_like_a_log || contains(operand, '/')) return read_paste(operand);
    throw Error(Fault::bad_input,
                "there is no file \"" + abbreviate(operand, 60) +
                    "\"; give an error's text on standard input, or look for words with `priorfix search`");
}

}  // namespace priorfix
