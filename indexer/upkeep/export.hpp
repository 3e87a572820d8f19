#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/store/index.hpp"
#include "indexer/report.hpp"

namespace priorfix {

/// Gives `write` each thread as a line of topic JSON, by forum and id; an empty `forum_name` is every forum. A thread
/// that cannot be read goes to the report. It works beside a writer.
void export_threads(Index& index, const std::string& forum_name, Report& report,
                    const std::function<void(std::string_view)>& write);

}  // namespace priorfix
