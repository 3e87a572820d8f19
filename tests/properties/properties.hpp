#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

/// What must hold for any input at all. The seeded tests and the fuzzers both check it. Each check throws if it fails.
namespace priorfix::properties {

void check_paste(std::string_view bytes);
void check_cooked(std::string_view bytes);
void check_topics(std::string_view bytes);
void check_query(std::string_view bytes);

inline void require(bool holds, const char* property) {
    if (!holds) throw std::logic_error(std::string("it does not hold that ") + property);
}

}  // namespace priorfix::properties
