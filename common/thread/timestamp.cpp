#include "common/thread/timestamp.hpp"

#include <array>
#include <chrono>
#include <ctime>

#include "common/text/strings.hpp"

namespace priorfix {
namespace {

constexpr std::int64_t millis_per_second = 1000;
constexpr std::int64_t millis_per_minute = 60 * millis_per_second;
constexpr Timestamp year_10000 = 253'402'300'800'000;

/// Takes up to `max_digits` digits off `text`; -1 if there are none.
int take_number(std::string_view& text, std::size_t max_digits) {
    std::size_t size = 0;
    while (size < std::min(max_digits, text.size()) && is_digit(text[size])) ++size;
    const auto number = parse_integer(text.substr(0, size)).value_or(-1);
    text.remove_prefix(size);
    return static_cast<int>(number);
}

bool take_one_of(std::string_view& text, std::string_view characters) {
    if (text.empty() || !contains(characters, text.front())) return false;
    text.remove_prefix(1);
    return true;
}

std::optional<std::int64_t> take_date(std::string_view& text) {
    const int year = take_number(text, 4);
    const int month = take_one_of(text, "-/.") ? take_number(text, 2) : -1;
    const int day = take_one_of(text, "-/.") ? take_number(text, 2) : -1;
    if (year < 1000 || month < 0 || day < 0) return std::nullopt;
    const auto date = std::chrono::year(year) / month / day;
    if (!date.ok()) return std::nullopt;
    return std::chrono::milliseconds(std::chrono::sys_days(date).time_since_epoch()).count();
}

std::optional<std::int64_t> take_time_of_day(std::string_view& text) {
    if (!take_one_of(text, "Tt ")) return 0;
    const std::int64_t hour = take_number(text, 2);
    const int minute = take_one_of(text, ":") ? take_number(text, 2) : -1;
    const int second = take_one_of(text, ":") ? take_number(text, 2) : 0;
    if (hour < 0 || hour > 24 || minute < 0 || minute > 59 || second < 0 || second > 60) return std::nullopt;
    auto millis = (hour * 60 + minute) * millis_per_minute + second * millis_per_second;
    if (take_one_of(text, ".,")) {
        for (std::int64_t scale = 100; !text.empty() && is_digit(text.front()); scale /= 10) {
            millis += take_number(text, 1) * scale;
        }
    }
    return millis;
}

std::optional<std::int64_t> zone_offset(std::string_view text) {
    if (is_one_of(lowered(text), {"", "z", "utc", "gmt"})) return 0;
    const std::int64_t sign = text.front() == '-' ? -1 : 1;
    const int hours = take_one_of(text, "+-") ? take_number(text, 2) : -1;
    take_one_of(text, ":");
    const int minutes = text.empty() ? 0 : take_number(text, 2);
    if (hours < 0 || minutes < 0 || !text.empty()) return std::nullopt;
    return sign * (hours * 60 + minutes) * millis_per_minute;
}

std::optional<Timestamp> parse_calendar_time(std::string_view text) {
    const auto date = take_date(text);
    const auto time = take_time_of_day(text);
    const auto offset = zone_offset(trim(text));
    if (!date || !time || !offset) return std::nullopt;
    return *date + *time - *offset;
}

std::optional<Timestamp> parse_epoch_time(std::string_view text) {
    if (consume(text, "/Date(")) text = before(text, ")");  // As PowerShell writes it.
    constexpr std::int64_t year_1973_in_seconds = 100'000'000;
    const auto number = parse_integer(text);
    if (!number || *number < year_1973_in_seconds) return std::nullopt;
    return *number < year_1973_in_seconds * millis_per_second ? *number * millis_per_second : *number;
}

}  // namespace

Timestamp now() {
    const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::milliseconds>(since_1970).count();
}

std::optional<Timestamp> parse_timestamp(std::string_view text) {
    auto time = parse_calendar_time(trim(text));
    if (!time) time = parse_epoch_time(trim(text));
    if (!time || *time >= year_10000) return std::nullopt;
    return std::max<Timestamp>(*time, 0);
}

std::string format_timestamp(Timestamp time, Precision precision) {
    if (time <= 0) return {};
    const std::time_t seconds = time / millis_per_second;
    std::tm calendar{};
    gmtime_r(&seconds, &calendar);
    std::array<char, 32> buffer{};
    const char* format = precision == Precision::day ? "%Y-%m-%d" : "%Y-%m-%dT%H:%M:%S";
    std::string text(buffer.data(), std::strftime(buffer.data(), buffer.size(), format, &calendar));
    if (precision == Precision::millisecond) {
        text.append(".").append(std::to_string(millis_per_second + time % millis_per_second).substr(1));
    }
    return precision == Precision::day ? text : text + 'Z';
}

}  // namespace priorfix
