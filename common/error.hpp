#pragma once

#include <stdexcept>
#include <string>

namespace priorfix {

enum class Fault {
    usage,
    bad_input,
    not_found,
    index_missing,
    index_busy,
    index_damaged,
    index_version,
    shard_unreachable,
    forum_unusable,
    system
};

/// The one error type. Callers branch on the fault; the message names the thing and the remedy.
class Error : public std::runtime_error {
public:
    Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
    [[nodiscard]] Fault fault() const noexcept { return fault_; }

private:
    Fault fault_;
};

}  // namespace priorfix
