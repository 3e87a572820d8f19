#include <unistd.h>

#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "searcher/cli/batch.hpp"
#include "searcher/cli/commands.hpp"
#include "searcher/output/json_output.hpp"
#include "searcher/output/text_output.hpp"
#include "searcher/query/filters.hpp"

namespace priorfix {
namespace {

int run_match(const cli::Arguments& arguments) {
    const auto options = match_options(arguments, 5);
    Index index(arguments.indexes());
    // What is wrong with the index or the filters is said before anybody is asked to paste.
    const auto notes = index.read([&](const Shards& shards) {
        require_current_analysis(shards);
        return parse_filters(options.filter, shards).notes;
    });
    for (const auto& note : notes) cli::warn(note);
    warn_if_stale(index);
    if (arguments.has("batch")) {
        if (!arguments.operands.empty()) throw Error(Fault::usage, "give either --batch FILE or a paste, not both");
        return answer_batch(arguments.text("batch"), index, options);
    }

    const auto reply = match_paste(index, paste_from(arguments), options);
    cli::print(arguments.has("json") ? to_json(reply) + '\n' : to_text(reply, style_for(STDOUT_FILENO, arguments)));
    if (reply.is_incomplete) cli::warn(incomplete_note());
    if (reply.has_known_match()) return cli::exit_found;
    return reply.is_incomplete ? cli::exit_trouble : cli::exit_nothing;
}

}  // namespace

cli::Command match_command() {
    return {.name = "match",
            .operand_usage = "[FILE|-]",
            .operands = cli::Operands::plain,
            .summary = "find the threads that hold a pasted error (the default)",
            .description =
                "Reads an error from a file, a pipe or a paste ended by Ctrl-D, and shows the threads that hold it, "
                "with the best one's answer in full.",
            .options = {{"limit", "N", "show at most N threads (default: 5)", 'n'},
                        filter_option(),
                        {"all", "", "show weak matches too"},
                        {"explain", "", "show why each thread stands where it does"},
                        {"batch", "FILE",
                         R"(answer each line of JSON Lines {"id","paste"} with a line of JSON; - is standard input)"},
                        cli::json_option(),
                        colour_option()},
            .examples = {"python train.py 2>&1 | priorfix", "priorfix match --filter status:solved error.txt",
                         "priorfix match --batch pastes.jsonl"},
            .run = run_match};
}

}  // namespace priorfix
