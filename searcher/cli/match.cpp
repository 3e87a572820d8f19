#include <unistd.h>

#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "searcher/cli/batch.hpp"
#include "searcher/cli/commands.hpp"
#include "searcher/output/json_output.hpp"
#include "searcher/output/text_output.hpp"
#include "searcher/retrieval/filters.hpp"

namespace priorfix::cli {
namespace {

int run_match(const Arguments& arguments) {
    const auto options = match_options(arguments, 5);
    Index index(arguments.indexes());
    // What is wrong with the index or the filters is said before anybody is asked to paste.
    const auto notes = index.read([&](const Shards& shards) {
        require_current_analysis(shards);
        return retrieval::parse_filters(options.filter, shards).notes;
    });
    for (const auto& note : notes) warn(note);
    warn_if_stale(index);
    if (arguments.has("batch")) {
        if (!arguments.operands.empty()) throw Error(Fault::usage, "give either --batch FILE or a paste, not both");
        return answer_batch(arguments.text("batch"), index, options);
    }

    const auto reply = api::match_paste(index, paste_from(arguments), options);
    print(arguments.has("json") ? output::to_json(reply) + '\n'
                                : output::to_text(reply, output::style_for(STDOUT_FILENO, arguments)));
    if (reply.is_incomplete) warn(incomplete_note());
    if (reply.has_known_match()) return exit_found;
    return reply.is_incomplete ? exit_trouble : exit_nothing;
}

}  // namespace

cli::Command match_command() {
    return {
        .name = "match",
        .operand_usage = "[FILE|-|TEXT...]",
        .operands = Operands::plain,
        .summary = "find the threads for an error or a question (the default)",
        .description =
            "Takes an error, a question in words or a draft post: as arguments, or from a file, a pipe or a paste ended by Ctrl-D. "
            "Shows the threads about it, with the best one's answer in full.",
        .options = {{"limit", "N", "show at most N threads (default: 5)", 'n'},
                    filter_option(),
                    {"all", "", "show weak matches too"},
                    {"explain", "", "show why each thread stands where it does"},
                    {"batch", "FILE",
                     R"(answer each line of JSON Lines {"id","paste"} with a line of JSON; - is standard input)"},
                    json_option(),
                    output::colour_option()},
        .examples = {"python train.py 2>&1 | priorfix", "priorfix why does my loss become nan",
                     "priorfix match --filter status:solved error.txt", "priorfix match --batch pastes.jsonl"},
        .run = run_match};
}

}  // namespace priorfix::cli
