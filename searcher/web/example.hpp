#pragma once

#include <string>

#include "common/store/index.hpp"

namespace priorfix::web {

/// Something to try that the index can answer. Either may be empty.
struct Example {
    std::string paste;
    std::string keywords;

    /// Follows schemas/example.schema.json.
    [[nodiscard]] std::string to_json() const;
};

/// From the most read threads, solved ones first.
[[nodiscard]] Example find_example(const Shards& shards);

}  // namespace priorfix::web
