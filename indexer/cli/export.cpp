#include "indexer/upkeep/export.hpp"
#include "common/cli/terminal.hpp"
#include "indexer/cli/commands.hpp"

namespace priorfix {
namespace {

int run_export(const cli::Arguments& arguments) {
    Index index(arguments.indexes());
    Report report;
    export_threads(index, arguments.text("forum"), report, cli::print);
    return report.failures() > 0 ? cli::exit_trouble : cli::exit_found;
}

}  // namespace

cli::Command export_command() {
    return {
        .name = "export",
        .summary = "write the stored threads as topic JSON Lines",
        .description =
            "Writes each thread to standard output as one line of Discourse topic JSON, with its forum's name and address. "
            "`priorfix-index add` reads that back to the same results.",
        .options = {{"forum", "NAME", "only this forum"}},
        .examples = {"priorfix-index export | zstd > backup.jsonl.zst",
                     "priorfix-index export --forum pytorch | priorfix-index add --db other -"},
        .run = run_export};
}

}  // namespace priorfix
