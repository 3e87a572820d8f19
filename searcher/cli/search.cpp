#include <unistd.h>

#include "common/cli/terminal.hpp"
#include "common/text/strings.hpp"
#include "searcher/cli/commands.hpp"
#include "searcher/keyword/keyword_search.hpp"
#include "searcher/output/json_output.hpp"
#include "searcher/output/text_output.hpp"

namespace priorfix {
namespace {

int run_search(const cli::Arguments& arguments) {
    Index index(arguments.indexes());
    const SearchOptions options{static_cast<std::size_t>(arguments.number("limit", 10, 1, max_limit))};
    const auto reply = search_keywords(index, join(arguments.operands, " "), options);
    cli::print(arguments.has("json") ? to_json(reply) + '\n' : to_text(reply, style_for(STDOUT_FILENO, arguments)));
    if (!reply.results.empty()) return cli::exit_found;
    cli::warn("no thread has all of these words");
    return cli::exit_nothing;
}

}  // namespace

cli::Command search_command() {
    return {
        .name = "search",
        .operand_usage = "QUERY...",
        .operands = cli::Operands::query,
        .summary = "find threads by keyword",
        .description = "Finds the threads that hold every word, in any of its forms.",
        .options = {{"limit", "N", "show at most N threads (default: 10)", 'n'}, cli::json_option(), colour_option()},
        .examples = {"priorfix search load_state_dict missing keys"},
        .run = run_search};
}

}  // namespace priorfix
