#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace priorfix {

/// Values of environment variables, by name.
using Variables = std::map<std::string, std::string>;

/// A sync of one index, to be run again and again.
struct Job {
    std::string program;  ///< The whole path of priorfix-index.
    std::string index;    ///< The whole path of the index.
    std::chrono::minutes every{0};
    Variables variables;

    /// Tells this index's schedule from those of others.
    [[nodiscard]] std::string name() const;
    /// Differs between indexes, so that not every user asks a forum on the hour.
    [[nodiscard]] std::int64_t offset_minutes() const;
};

/// The variables of this process that a sync depends on. A scheduler does not pass on the shell's.
struct SyncVariables {
    Variables settings;
    /// The names of proxies with a password, which would show in unit files, process lists and cron's log.
    std::vector<std::string> withheld;
};
[[nodiscard]] SyncVariables sync_variables();

/// The minutes, hours and days of the week at which a job runs, as steps from the first; 0 is only the first.
struct Rhythm {
    std::int64_t minute_step = 0;
    std::int64_t hour_step = 0;
    bool is_weekly = false;
};

/// None unless the interval divides an hour or a day, or is a week.
[[nodiscard]] std::optional<Rhythm> rhythm_of(std::chrono::minutes every);

/// Reads "30m", "6h", "1 day", "1h30m", "daily" and the like. Throws Error.
[[nodiscard]] std::chrono::minutes parse_interval(std::string_view text);
[[nodiscard]] std::string spell_interval(std::chrono::minutes every);

}  // namespace priorfix
