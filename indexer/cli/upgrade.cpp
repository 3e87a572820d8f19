#include <chrono>
#include <filesystem>
#include <thread>

#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "common/stopwatch.hpp"
#include "common/store/index.hpp"
#include "common/store/location.hpp"
#include "indexer/cli/commands.hpp"
#include "indexer/writing/generations.hpp"

namespace priorfix {
namespace {

bool is_outdated(const std::string& folder) {
    return Index({folder}).read([](const Shards& shards) { return shards.front().needs_rebuild(); });
}

int run_upgrade(const cli::Arguments& arguments) {
    const bool has_upgraded = upgrade_when_free(writer_options(arguments, IndexFolder::IfMissing::fail),
                                                arguments.number("wait", 30, 0, 1'000'000));
    cli::print(has_upgraded ? "Upgraded the index\n" : "The index is up to date\n");
    return cli::exit_found;
}

}  // namespace

bool upgrade_when_free(const WriterOptions& options, std::int64_t patience_seconds) {
    require_own_folder(options.location);
    Stopwatch waited;
    for (bool has_waited = false; is_outdated(options.location); has_waited = true) {
        try {
            IndexFolder folder(options.location, IndexFolder::IfMissing::fail);
            return upgrade_index(folder, options.jobs);
        } catch (const Error& error) {
            // Another upgrade takes as long as it takes. Any other writer may go on for hours.
            if (std::filesystem::exists(std::filesystem::path(options.location) / building_name)) waited = {};
            if (error.fault() != Fault::index_busy ||
                waited.milliseconds() >= 1000.0 * static_cast<double>(patience_seconds))
                throw;
        }
        if (!has_waited) cli::warn("waiting for another priorfix-index, which is writing " + options.location);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return false;
}

cli::Command upgrade_command() {
    return {.name = "upgrade",
            .summary = "bring the index of an earlier version up to date",
            .description =
                "Rebuilds the index if another version wrote it, and waits if another run is doing so. "
                "The first search, `add` or `sync` does this by itself, if it may write the index.",
            .options = {{"wait", "SECONDS", "how long to wait for a writer that is not upgrading it (default: 30)"},
                        jobs_option()},
            .examples = {"priorfix-index upgrade"},
            .run = run_upgrade};
}

}  // namespace priorfix
