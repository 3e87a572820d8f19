#include <filesystem>

#include "common/cli/terminal.hpp"
#include "common/text/strings.hpp"
#include "indexer/cli/commands.hpp"
#include "indexer/writing/generations.hpp"

namespace priorfix {
namespace {

std::string spell_size(const std::filesystem::path& generation) {
    std::uintmax_t bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(generation)) bytes += file.file_size();
    return spell_tenths((bytes + 50'000) / 100'000) + " MB";
}

int run_compact(const cli::Arguments& arguments) {
    IndexFolder folder(arguments.index(), IndexFolder::IfMissing::fail);
    const auto size_before = spell_size(folder.current_generation());
    compact_index(folder);
    cli::print("Compacted from " + size_before + " to " + spell_size(folder.current_generation()) + '\n');
    return cli::exit_found;
}

}  // namespace

cli::Command compact_command() {
    return {
        .name = "compact",
        .summary = "give back the space that updates and removals freed",
        .description =
            "Writes a packed copy of the index and switches to it in one step. Searches go on meanwhile. It needs free space for that copy.",
        .examples = {"priorfix-index compact"},
        .run = run_compact};
}

}  // namespace priorfix
