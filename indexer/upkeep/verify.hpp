#pragma once

#include <string>

#include "indexer/report.hpp"

namespace priorfix {

/// Checks Xapian's tables, every stored thread, and that each is found by its key and described by its values.
/// What is wrong goes to the report. Returns the number of threads that can be read.
/// REQUIRES: no writer is at work.
std::size_t verify_index(const std::string& folder, Report& report);

}  // namespace priorfix
