#include <algorithm>
#include <filesystem>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "searcher/api/paste.hpp"
#include "searcher/cli/commands.hpp"

namespace priorfix::cli {
namespace {

bool names_input(const std::string& operand) {
    std::error_code failure;
    return operand == "-" || std::filesystem::exists(operand, failure) || failure == std::errc::permission_denied;
}

/// A file that is not there should be reported, and not searched for.
bool looks_like_a_path(const std::string& operand) {
    if (contains_any(operand, {"\n", ": "})) return false;
    return ends_with_any(lowered(operand), {".txt", ".log"}) || (contains(operand, '/') && !contains(operand, ' ')) ||
           starts_with_any(operand, {"/", "./", "../"});
}

}  // namespace

api::Paste paste_from(const Arguments& arguments) {
    const auto& operands = arguments.operands;
    if (operands.empty()) return api::read_paste("-");
    const auto is_file = [](const std::string& operand) { return names_input(operand) || looks_like_a_path(operand); };
    if (!std::ranges::all_of(operands, is_file)) return api::paste_of(join(operands, " "));
    if (operands.size() > 1) throw Error(Fault::usage, "give one file; to match several, join them with `cat`");
    return api::read_paste(operands.front());
}

}  // namespace priorfix::cli
