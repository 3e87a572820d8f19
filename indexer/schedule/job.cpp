#include "indexer/schedule/job.hpp"

#include <cmath>

#include "common/error.hpp"
#include "common/io/environment.hpp"
#include "common/text/hash.hpp"
#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

constexpr std::int64_t hour = 60;
constexpr std::int64_t day = 24 * hour;
constexpr std::int64_t week = 7 * day;

std::int64_t minutes_in(std::string_view unit) {
    if (is_one_of(unit, {"m", "min", "mins", "minute", "minutes"})) return 1;
    if (is_one_of(unit, {"h", "hr", "hrs", "hour", "hours", "hourly"})) return hour;
    if (is_one_of(unit, {"d", "day", "days", "daily"})) return day;
    return is_one_of(unit, {"w", "week", "weeks", "weekly"}) ? week : 0;
}

}  // namespace

std::string Job::name() const {
    constexpr std::uint64_t smallest = 100'000'000;
    return "priorfix-sync-" + std::to_string(smallest + hash_text(index) % (9 * smallest));
}

std::int64_t Job::offset_minutes() const {
    return static_cast<std::int64_t>(scramble(hash_text(index)) % hour);
}

SyncVariables sync_variables() {
    SyncVariables variables;
    // libcurl does not read HTTP_PROXY in capitals.
    for (const auto* name : {"https_proxy", "HTTPS_PROXY", "http_proxy", "all_proxy", "ALL_PROXY", "no_proxy",
                             "NO_PROXY", "XAPIAN_MAX_CHANGESETS", "XAPIAN_FLUSH_THRESHOLD"}) {
        const auto value = environment(name);
        if (contains(value, '@')) {
            variables.withheld.emplace_back(name);
        } else if (!value.empty()) {
            variables.settings[name] = value;
        }
    }
    return variables;
}

std::optional<Rhythm> rhythm_of(std::chrono::minutes every) {
    const auto minutes = every.count();
    if (minutes == day || minutes == week) return Rhythm{.is_weekly = minutes == week};
    if (minutes % hour == 0 && day % minutes == 0) return Rhythm{.hour_step = minutes / hour};
    if (hour % minutes == 0) return Rhythm{.minute_step = minutes, .hour_step = 1};
    return std::nullopt;
}

std::chrono::minutes parse_interval(std::string_view text) {
    static const Pattern amount{"", R"(^\s*(\d{1,6}(?:\.\d+)?)?\s*([a-z]+)\s*)"};
    const auto spelled = lowered(text);
    std::string_view rest = spelled;
    double minutes = 0;
    for (auto found = amount.find(rest); found && minutes_in(found[2]) != 0; found = amount.find(rest)) {
        minutes += parse_decimal(found[1]).value_or(1) * static_cast<double>(minutes_in(found[2]));
        rest = found.rest;
    }
    if (!rest.empty() || minutes < 1 || minutes > 52 * week) {
        throw Error(Fault::usage,
                    "--every takes a time from a minute to a year, with its unit, such as 30m, 6h or 1d, not \"" +
                        std::string(text) + '"');
    }
    return std::chrono::minutes(std::llround(minutes));
}

std::string spell_interval(std::chrono::minutes every) {
    const auto minutes = every.count();
    if (minutes % day == 0) return std::to_string(minutes / day) + 'd';
    return minutes % hour == 0 ? std::to_string(minutes / hour) + 'h' : std::to_string(minutes) + 'm';
}

}  // namespace priorfix
