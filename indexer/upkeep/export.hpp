#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "common/store/index.hpp"
#include "indexer/report.hpp"

namespace priorfix {

struct ExportOptions {
    std::string forum;  ///< Empty for every forum.
    bool with_private = false;
};

/// How many private threads were not written, by their forum's name.
using LeftOut = std::map<std::string, std::size_t>;

/// Gives `write` each thread as a line of topic JSON, by forum and id. A thread that cannot be read goes to the report.
/// It works beside a writer.
LeftOut export_threads(Index& index, const ExportOptions& options, Report& report,
                       const std::function<void(std::string_view)>& write);

}  // namespace priorfix
