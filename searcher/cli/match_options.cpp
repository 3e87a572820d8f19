#include "common/cli/terminal.hpp"
#include "common/text/strings.hpp"
#include "searcher/cli/commands.hpp"

namespace priorfix::cli {

cli::Option filter_option() {
    return {"filter", "FILTERS",
            "only threads that pass these filters of `search`, such as 'status:solved after:2023'"};
}

void warn_if_stale(Index& index) {
    for (const auto& notice : index.read(staleness_notices)) warn(notice);
}

api::MatchOptions match_options(const Arguments& arguments, std::int64_t default_limit) {
    return {.limit = static_cast<std::size_t>(arguments.number("limit", default_limit, 1, max_limit)),
            .include_weak = arguments.has("all"),
            .explain = arguments.has("explain"),
            .filter = join(arguments.texts("filter"), " ")};
}

}  // namespace priorfix::cli
