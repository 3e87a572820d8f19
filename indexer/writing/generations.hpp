#pragma once

#include "indexer/progress.hpp"
#include "indexer/writing/folder.hpp"

namespace priorfix {

/// Whole generations, each published in one step or not at all. Failures throw Error.

void publish_empty_generation(IndexFolder& folder);

/// Copies the index without the space that updates and removals have freed.
void compact_index(IndexFolder& folder);

enum class IfUnreadable { fail, leave_out };

struct Rebuilt {
    std::size_t threads = 0;
    std::size_t lost = 0;
};

/// Analyses every stored thread again. It reads only records and metadata, so any version may have written the rest.
Rebuilt rebuild_index(IndexFolder& folder, std::size_t jobs, IfUnreadable if_unreadable);

}  // namespace priorfix
