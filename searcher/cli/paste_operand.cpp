#include <filesystem>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "searcher/cli/commands.hpp"
#include "searcher/paste.hpp"

namespace priorfix {

std::string paste_from(const cli::Arguments& arguments) {
    const auto& operands = arguments.operands;
    if (operands.size() > 1) {
        throw Error(Fault::usage,
                    "give one file; to match an error's text put it in quotes, and for keywords use `priorfix search`");
    }
    if (operands.empty()) return read_paste("-");
    // No file is likely to be named like an error message.
    std::error_code missing;
    const auto& operand = operands.front();
    const bool reads_like_an_error =
        contains(operand, '\n') || contains(operand, ": ") || std::ranges::count(operand, ' ') >= 3;
    if (!reads_like_an_error || std::filesystem::exists(operand, missing) ||
        ends_with_any(lowered(operand), {".txt", ".log"})) {
        return read_paste(operand);
    }
    require_text(operand);
    return operand;
}

}  // namespace priorfix
