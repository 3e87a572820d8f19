#include "common/cli/terminal.hpp"
#include "common/text/strings.hpp"
#include "indexer/cli/commands.hpp"
#include "indexer/writing/generations.hpp"

namespace priorfix {
namespace {

int run_rebuild(const cli::Arguments& arguments) {
    const auto options = writer_options(arguments, IndexFolder::IfMissing::fail);
    IndexFolder folder(options.location, options.if_missing);
    const auto rebuilt =
        rebuild_index(folder, options.jobs, arguments.has("salvage") ? IfUnreadable::leave_out : IfUnreadable::fail);
    cli::print("Rebuilt " + counted(rebuilt.threads, "thread") + '\n');
    if (rebuilt.lost > 0)
        cli::warn("left out " + counted(rebuilt.lost, "damaged thread") +
                  "; `priorfix-index sync` brings back those that a source still has");
    if (rebuilt.lost_metadata)
        cli::warn(
            "the list of forums and sources was damaged; `priorfix-index status` shows what is left of it, and `rename` names a forum again");
    return cli::exit_found;
}

}  // namespace

cli::Command rebuild_command() {
    return {
        .name = "rebuild",
        .summary = "analyse the stored threads again, as after damage",
        .description =
            "Makes a new index from the threads stored in this one, without their sources, and switches to it in one step. "
            "Searches go on meanwhile. It needs free space for about two more copies.",
        .options = {{"salvage", "", "leave out stored threads that are damaged, instead of stopping"}, jobs_option()},
        .examples = {"priorfix-index rebuild"},
        .run = run_rebuild};
}

}  // namespace priorfix
