#include "common/cli/terminal.hpp"
#include "common/store/census.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"
#include "indexer/cli/commands.hpp"

namespace priorfix {
namespace {

std::string spell_counts(const Counts& counts) {
    return counted(counts.threads, "thread") + ", " + counted(counts.posts, "post") + ", " +
           std::to_string(counts.solved) + " solved";
}

int run_status(const cli::Arguments& arguments) {
    const auto census = Index(arguments.indexes()).read(take_census);
    if (arguments.has("json")) {
        cli::print(census.to_json() + '\n');
        return cli::exit_found;
    }
    auto text = join(arguments.indexes(), ", ") + " (format " + std::to_string(schema::format_version) +
                "): " + spell_counts(census.total) + '\n';
    for (const auto& forum : census.forums) {
        text += '\n' + forum.name + "  " +
                (forum.url.empty() ? "(no address, so no links; set one with --url)" : forum.url) + '\n';
        text += "  " + spell_counts(forum.counts) + '\n';
    }
    cli::print(printable(text));
    return cli::exit_found;
}

}  // namespace

cli::Command status_command() {
    return {.name = "status",
            .summary = "show what the index holds",
            .description = "Shows the forums in the index, with their addresses and counts.",
            .options = {cli::json_option()},
            .examples = {"priorfix-index status", "priorfix-index status --json"},
            .run = run_status};
}

}  // namespace priorfix
