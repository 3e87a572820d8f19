#pragma once

#include <vector>

#include "common/thread/thread.hpp"

namespace priorfix {

/// For a site that does not number its posts: numbers them by date, with each comment under the post that it replies
/// to. Copies of one thread are numbered together, so that they agree. Within a copy, the old numbers must be distinct.
void number_by_date(const std::vector<Thread*>& copies);

}  // namespace priorfix
