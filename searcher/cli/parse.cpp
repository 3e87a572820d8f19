#include "common/trace/parse.hpp"

#include <unistd.h>

#include "common/cli/terminal.hpp"
#include "searcher/cli/commands.hpp"
#include "searcher/output/json_output.hpp"
#include "searcher/output/text_output.hpp"

namespace priorfix {
namespace {

int run_parse(const cli::Arguments& arguments) {
    const auto errors = parse_errors(paste_from(arguments).text);
    cli::print(arguments.has("json") ? to_json(errors) + '\n' : to_text(errors, style_for(STDOUT_FILENO, arguments)));
    if (!errors.empty()) return cli::exit_found;
    cli::warn("no error was recognised; `priorfix match` would compare this as plain text");
    return cli::exit_nothing;
}

}  // namespace

cli::Command parse_command() {
    return {.name = "parse",
            .operand_usage = "[FILE|-]",
            .operands = cli::Operands::plain,
            .summary = "show what is understood of a paste",
            .description =
                "Shows the errors in a paste, root cause first, with their signatures and frames. Needs no index.",
            .options = {cli::json_option(), colour_option()},
            .examples = {"priorfix parse error.txt", "priorfix parse --json < train.log"},
            .run = run_parse};
}

}  // namespace priorfix
