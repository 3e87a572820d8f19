#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace priorfix {

/// Milliseconds since 1970 in UTC; 0 is unknown.
using Timestamp = std::int64_t;

[[nodiscard]] Timestamp now();

/// Reads year-first dates with or without a time and a zone (UTC if none), and seconds or milliseconds since 1970.
/// Day-first and month-first dates cannot be told apart, so they are not read.
[[nodiscard]] std::optional<Timestamp> parse_timestamp(std::string_view text);

enum class Precision { day, second, millisecond };

/// ISO 8601 in UTC; empty for an unknown time.
[[nodiscard]] std::string format_timestamp(Timestamp time, Precision precision);

}  // namespace priorfix
