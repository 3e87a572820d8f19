#include <thread>

#include "indexer/cli/commands.hpp"

namespace priorfix {

cli::Option jobs_option() {
    return {"jobs", "N", "how many cores to index on (default: all, up to 6)", 'j'};
}

WriterOptions writer_options(const cli::Arguments& arguments, IndexFolder::IfMissing if_missing) {
    // Each job holds a batch in memory.
    constexpr unsigned most_by_default = 6;
    constexpr std::int64_t most = 64;
    const auto cores = std::clamp(std::thread::hardware_concurrency(), 1U, most_by_default);
    return {arguments.index(), if_missing, static_cast<std::size_t>(arguments.number("jobs", cores, 1, most))};
}

}  // namespace priorfix
