#include "indexer/report.hpp"

#include "common/cli/command.hpp"
#include "common/cli/terminal.hpp"
#include "common/json/writer.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

constexpr std::size_t max_listed_skips = 10;
constexpr std::size_t max_listed_failures = 100;

}  // namespace

void Report::skip(const std::string& message) {
    if (++skipped_ <= max_listed_skips) cli::warn("skipped " + message);
    if (skipped_ == max_listed_skips + 1) cli::warn("more are skipped; they are counted but not listed");
}

void Report::fail(const std::string& message) {
    last_failure_ = message;
    if (++failed_ <= max_listed_failures) cli::warn(message);
    if (failed_ == max_listed_failures + 1) cli::warn("more have failed; they are counted but not listed");
}

int Report::finish(const Tally& tally, bool as_json) {
    progress.clear();
    const auto threads = tally.added + tally.updated + tally.unchanged;
    if (as_json) {
        json::Writer out;
        out.object([&] {
            out.field("version", json::reply_version).field("added", tally.added).field("updated", tally.updated);
            out.field("unchanged", tally.unchanged).field("removed", tally.removed);
            out.field("skipped", skipped_ + failed_).field("failed", failed_);
            out.field_if_set("unchanged_files", unchanged_files).field_if_set("requests", requests);
        });
        cli::print(out.str() + '\n');
    } else if (threads + tally.removed + skipped_ + unchanged_files > 0 ||
               failed_ != 1) {  // A lone failure has said it all.
        const auto tenths = static_cast<std::uint64_t>(stopwatch_.milliseconds()) / 100;
        auto line = counted(threads, "thread") + " in " + spell_tenths(tenths) + " s: " + std::to_string(tally.added) +
                    " added, " + std::to_string(tally.updated) + " updated, " + std::to_string(tally.unchanged) +
                    " unchanged";
        if (named_categories > 0) line += "; " + counted(named_categories, "category name");
        if (tally.removed > 0) line += "; " + std::to_string(tally.removed) + " removed";
        if (unchanged_files > 0) line += "; " + counted(unchanged_files, "unchanged file");
        if (requests > 0) line += "; " + counted(requests, "request");
        if (skipped_ > 0) line += "; " + std::to_string(skipped_) + " skipped";
        if (failed_ > 0) line += "; " + std::to_string(failed_) + " failed";
        cli::print(line + '\n');
    }
    return failed_ > 0 ? cli::exit_trouble : cli::exit_found;
}

}  // namespace priorfix
