#include <unistd.h>

#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "searcher/cli/commands.hpp"
#include "searcher/output/json_output.hpp"
#include "searcher/output/pager.hpp"
#include "searcher/output/post_text.hpp"
#include "searcher/output/result_text.hpp"
#include "searcher/output/thread_text.hpp"

namespace priorfix {
namespace {

std::string answer_alone(const Result& head, const Style& style) {
    if (!head.answer) throw Error(Fault::not_found, head.name() + " has no answer; read all of it without --answer");
    if (head.answer->kind != AnswerKind::accepted || head.answer->is_excerpt) cli::warn(answer_heading(*head.answer));
    return render_blocks(head.answer->post.blocks, head.answer->forum_url, style, "");
}

int run_show(const cli::Arguments& arguments) {
    if (arguments.operands.size() != 1) throw Error(Fault::usage, "name one thread, as FORUM:ID or by its link");
    Index index(arguments.indexes());
    auto thread = read_whole_thread(index, arguments.operands.front(), arguments.has("explain"));
    const bool only_answer = arguments.has("answer");
    if (arguments.has("json")) {
        if (only_answer) thread.posts.clear();
        cli::print(to_json(thread) + '\n');
        return only_answer && !thread.head.answer ? cli::exit_nothing : cli::exit_found;
    }
    const auto style = style_for(STDOUT_FILENO, arguments);
    const auto text = only_answer ? answer_alone(thread.head, style) : to_text(thread, style);
    arguments.has("no-pager") ? cli::print(text) : print_paged(text);
    return cli::exit_found;
}

}  // namespace

cli::Command show_command() {
    return {.name = "show",
            .operand_usage = "[FORUM:]TOPIC_ID|LINK",
            .operands = cli::Operands::plain,
            .summary = "read a whole thread",
            .description =
                "Prints a thread from the index with its accepted answer marked, through $PAGER on a terminal. "
                "A link is only looked up in the index, never fetched.",
            .options = {{"answer", "", "print the answer alone"},
                        {"explain", "", "show how likely each reply is to be the fix, and why"},
                        {"no-pager", "", "do not use a pager"},
                        cli::json_option(),
                        colour_option()},
            .examples = {"priorfix show pytorch:132158", "priorfix show --answer 132158"},
            .run = run_show};
}

}  // namespace priorfix
