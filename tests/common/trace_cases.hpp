#pragma once

#include "common/text/strings.hpp"
#include "common/trace/parse.hpp"
#include "tests/support/catch.hpp"

/// The root cause as "language | Type: message | functions"; empty if there is none.
inline std::string root_cause_of(const std::string& paste) {
    const auto errors = priorfix::parse_errors(paste);
    if (errors.empty()) return "";
    Strings functions;
    for (const auto& frame : errors.front().frames) functions.push_back(frame.function);
    return std::string(errors.front().language) + " | " + errors.front().headline() + " | " +
           priorfix::join(functions, " ");
}
