#pragma once

#include <string>
#include <string_view>

#include "common/store/schema.hpp"

namespace priorfix {

struct Record {
    ForumId forum = 0;
    Thread thread;
};

/// What is stored of a thread: the forum's id as a variable-length number, then the topic JSON as one checksummed zstd
/// frame.
[[nodiscard]] std::string pack_record(ForumId forum, const Thread& thread);

/// Throws Error if the data is damaged.
[[nodiscard]] Record unpack_record(std::string_view data);

}  // namespace priorfix
