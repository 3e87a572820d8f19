#include "common/cli/terminal.hpp"
#include "common/embedding/setting.hpp"
#include "common/embedding/vector_file.hpp"
#include "common/error.hpp"
#include "common/store/open_shard.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"
#include "indexer/cli/commands.hpp"
#include "indexer/upkeep/verify.hpp"

namespace priorfix {
namespace {

void check_vectors(const std::string& folder, std::size_t threads) try {
    const auto setting = embedding::Setting::of(folder);
    if (!setting) return;
    const embedding::VectorFile file(embedding::vector_path(folder), setting->id);
    for (std::size_t at = 0; at < file.size(); ++at) static_cast<void>(file.row(at));
    static_cast<void>(setting->model_files());
    cli::print("The vectors of " + counted(file.size(), "thread") + " are sound\n");
    if (file.size() < threads) cli::warn("the other threads have no vector yet; run `priorfix-index embed`");
} catch (const Error& error) {
    throw Error(Fault::index_damaged,
                std::string(error.what()) + "; no thread is lost, and `priorfix-index embed` mends that");
}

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
        cli::warn("another version wrote it; the next search upgrades it, or run `priorfix-index upgrade`");
    check_vectors(folder, threads);
    return cli::exit_found;
}

}  // namespace

cli::Command check_command() {
    return {
        .name = "check",
        .summary = "verify the index",
        .description =
            "Reads all of the index and verifies its tables, the checksum of every stored thread, what was derived from each, and any vectors. It changes nothing.",
        .examples = {"priorfix-index check"},
        .run = run_check};
}

}  // namespace priorfix
