#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace priorfix::json {

/// Builds compact JSON that is safe to print on a terminal. REQUIRES: all text is valid UTF-8.
class Writer {
public:
    Writer();
    ~Writer();

    Writer& key(std::string_view name);
    Writer& null();
    Writer& value(std::string_view text);
    Writer& value(double number);
    template <std::integral Number>
    Writer& value(Number number) {
        if constexpr (std::same_as<Number, bool>) {
            return boolean(number);
        } else {
            return whole_number(static_cast<std::int64_t>(number));
        }
    }

    template <typename Value>
    Writer& field(std::string_view name, const Value& content) {
        return key(name).value(content);
    }
    /// Null in place of an empty text or a zero.
    template <typename Value>
    Writer& field_or_null(std::string_view name, const Value& content) {
        return content == Value{} ? key(name).null() : field(name, content);
    }
    /// Nothing in place of an empty text, a zero or false.
    template <typename Value>
    Writer& field_if_set(std::string_view name, const Value& content) {
        return content == Value{} ? *this : field(name, content);
    }

    /// An object whose fields `write_fields` adds.
    template <std::invocable Fields>
    Writer& object(Fields write_fields) {
        open('{');
        write_fields();
        return close('}');
    }
    /// An array with one object for each item.
    template <typename Items, typename Fields>
    Writer& objects(std::string_view name, const Items& items, Fields write_fields) {
        key(name).open('[');
        for (const auto& item : items) object([&] { write_fields(item); });
        return close(']');
    }
    /// An array of texts or numbers.
    template <typename Items>
    Writer& values(std::string_view name, const Items& items) {
        key(name).open('[');
        for (const auto& item : items) value(item);
        return close(']');
    }

    [[nodiscard]] std::string str() const;

private:
    Writer& boolean(bool truth);
    Writer& whole_number(std::int64_t number);
    Writer& open(char bracket);
    Writer& close(char bracket);

    struct State;
    std::unique_ptr<State> state_;
};

/// The version of every JSON reply; see schemas/.
constexpr int reply_version = 1;

}  // namespace priorfix::json
