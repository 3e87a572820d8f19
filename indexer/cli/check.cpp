#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "common/store/open_shard.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"
#include "indexer/cli/commands.hpp"
#include "indexer/upkeep/verify.hpp"

namespace priorfix {
namespace {

int run_check(const cli::Arguments& arguments) {
    const auto folder = arguments.index();
    require_own_folder(folder);
    static_cast<void>(open_database(folder));  // A folder without an index gets no lock file.
    // Xapian's check takes a commit in progress for damage, so writers are kept out.
    const WriterLock lock(folder);
    Report report;
    const auto threads = verify_index(folder, report);
    if (report.failures() > 0) {
        throw Error(Fault::index_damaged,
                    "the index is damaged; `priorfix-index rebuild --salvage` makes a new one from the " +
                        counted(threads, "thread") + " that can be read");
    }
    cli::print(printable(folder + " is sound: " + counted(threads, "thread") + '\n'));
    if (!open_shard(folder).has_current_analysis())
        cli::warn("it was analysed by another version; run `priorfix-index rebuild` before searching it");
    return cli::exit_found;
}

}  // namespace

cli::Command check_command() {
    return {
        .name = "check",
        .summary = "verify the index",
        .description =
            "Reads all of the index and verifies its tables, the checksum of every stored thread, and what was derived from each. It changes nothing.",
        .examples = {"priorfix-index check"},
        .run = run_check};
}

}  // namespace priorfix
