#include "indexer/upkeep/export.hpp"
#include "common/cli/terminal.hpp"
#include "common/text/strings.hpp"
#include "indexer/cli/commands.hpp"

namespace priorfix {
namespace {

int run_export(const cli::Arguments& arguments) {
    Index index(arguments.indexes());
    Report report;
    std::vector<std::string> left_out;
    for (const auto& [forum, threads] :
         export_threads(index, {arguments.text("forum"), arguments.has("private")}, report, cli::print))
        left_out.push_back(counted(threads, "thread") + " of " + forum);
    if (!left_out.empty())
        cli::warn("notes and private sources were left out (" + join(left_out, ", ") +
                  "); for a backup, give --private");
    return report.failures() > 0 ? cli::exit_trouble : cli::exit_found;
}

}  // namespace

cli::Command export_command() {
    return {
        .name = "export",
        .summary = "write the stored threads as topic JSON Lines",
        .description =
            "Writes each thread to standard output as one line of Discourse topic JSON, with its forum's name and address. "
            "`priorfix-index add` reads that back to the same results. Notes and private sources are left out, unless you give --private.",
        .options = {{"forum", "NAME", "only this forum"},
                    {"private", "", "also notes and private sources, as for a backup"}},
        .examples = {"priorfix-index export | zstd > threads.jsonl.zst",
                     "priorfix-index export --private | zstd > backup.jsonl.zst",
                     "priorfix-index export --forum pytorch | priorfix-index add --db other -"},
        .run = run_export};
}

}  // namespace priorfix
