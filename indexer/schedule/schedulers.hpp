#pragma once

#include <string>
#include <string_view>

#include "indexer/schedule/job.hpp"

namespace priorfix {

/// Something that can run a job. Each touches only what carries the job's name. Failures throw Error.
struct Scheduler {
    std::string_view name;
    bool (*is_available)();
    /// What `install` would write.
    std::string (*text)(const Job&);
    /// What is installed for the job's index, in the same form; empty if nothing is.
    std::string (*installed)(const Job&);
    /// Replaces what is installed. Returns a sentence on where it went.
    std::string (*install)(const Job&);
    void (*remove)(const Job&);
};

[[nodiscard]] Scheduler systemd_scheduler();
[[nodiscard]] Scheduler cron_scheduler();

}  // namespace priorfix
