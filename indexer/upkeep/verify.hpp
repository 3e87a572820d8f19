#pragma once

#include "indexer/report.hpp"
#include "indexer/writing/folder.hpp"

namespace priorfix {

/// Checks Xapian's tables, every stored thread, and that each is found by its key and described by its values.
/// What is wrong goes to the report. Returns the number of threads that can be read.
std::size_t verify_index(const IndexFolder& folder, Report& report);

}  // namespace priorfix
