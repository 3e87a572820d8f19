#include "indexer/adding/add_files.hpp"
#include "indexer/cli/commands.hpp"

namespace priorfix {
namespace {

int run_add(const cli::Arguments& arguments) {
    if (arguments.operands.empty())
        throw Error(Fault::usage, "name a file or folder of topic JSON, or - for standard input");
    const auto choice = make_forum_choice(arguments.text("forum"), arguments.text("url"));
    Report report;
    const auto sources = find_sources(arguments.operands, report);
    if (sources.empty()) return report.finish({}, arguments.has("json"));

    IndexWriter writer(writer_options(arguments, IndexFolder::IfMissing::create));
    std::uint64_t total_bytes = 0;
    for (const auto& source : sources) {
        for (const auto& file : source.files) total_bytes += file.size;
    }
    report.progress.start("Indexing", total_bytes);
    add_sources(sources, choice, writer, report);
    report.progress.start("Writing the index", 0);
    writer.commit();
    return report.finish(writer.tally(), arguments.has("json"));
}

}  // namespace

cli::Command add_command() {
    return {
        .name = "add",
        .operand_usage = "PATH...|-",
        .operands = cli::Operands::plain,
        .summary = "index threads from files of Discourse topic JSON",
        .description =
            "Indexes Discourse topic JSON: one topic, an array of topics or JSON Lines, from files, folders or "
            "standard input, plain or compressed. A thread that is already there is updated. Give the forum's /site.json as well for the names of its categories.",
        .options = {{"forum", "NAME", "the forum they belong to (default: named after its host, else after the file)"},
                    {"url", "BASE", "the forum's address, for links (default: the host that the JSON names)"},
                    jobs_option(),
                    cli::json_option()},
        .examples = {"priorfix-index add --forum pytorch topics.json",
                     "priorfix-index add --url https://forum.example topics/",
                     "zcat topics.jsonl.gz | priorfix-index add -"},
        .run = run_add};
}

}  // namespace priorfix
