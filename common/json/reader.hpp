#pragma once

#include <rapidjson/document.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <set>
#include "common/error.hpp"

/// RapidJSON made safe for foreign input. A missing key or a wrong type reads as empty instead of asserting.
namespace priorfix::json {

using Value = rapidjson::Value;

class SyntaxError : public Error {
public:
    SyntaxError(const std::string& message, std::size_t offset) : Error(Fault::bad_input, message), offset_(offset) {}
    [[nodiscard]] std::size_t offset() const noexcept { return offset_; }

private:
    std::size_t offset_;
};

/// One parsed JSON text. Half an emoji becomes U+FFFD.
class Document {
public:
    /// Throws SyntaxError, also for invalid UTF-8 and for nesting past `limits::json_depth`.
    explicit Document(std::string text);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] const Value& root() const { return document_; }

private:
    std::string text_;  // Parsed in place: the values point into it.
    rapidjson::Document document_;
};

/// The member, or null.
[[nodiscard]] const Value& member(const Value& object, std::string_view key);
[[nodiscard]] std::span<const Value> items(const Value& array);
[[nodiscard]] std::string_view text(const Value& value);
/// Also reads "12" and 12.0, as spreadsheets and scripts write them.
[[nodiscard]] std::int64_t integer(const Value& value);

[[nodiscard]] inline std::span<const Value> items(const Value& object, std::string_view key) {
    return items(member(object, key));
}
[[nodiscard]] inline std::string text(const Value& object, std::string_view key) {
    return std::string(text(member(object, key)));
}
[[nodiscard]] inline std::int64_t integer(const Value& object, std::string_view key) {
    return integer(member(object, key));
}
[[nodiscard]] inline std::set<std::int64_t> integer_set(const Value& object, std::string_view key) {
    std::set<std::int64_t> numbers;
    for (const auto& item : items(object, key)) numbers.insert(numbers.end(), integer(item));
    return numbers;
}
/// None if it is missing or null.
[[nodiscard]] inline std::optional<std::int64_t> optional_integer(const Value& object, std::string_view key) {
    const auto& value = member(object, key);
    return value.IsNull() ? std::nullopt : std::optional(integer(value));
}

/// The value as compact JSON.
[[nodiscard]] std::string spelled(const Value& value);

/// Also reads "true" and 1.
[[nodiscard]] bool flag(const Value& object, std::string_view key);

}  // namespace priorfix::json
