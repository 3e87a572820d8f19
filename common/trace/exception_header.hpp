#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/trace/transcript.hpp"

/// The `some.TypeError: message` line that Python, Java, .NET and JavaScript share.
namespace priorfix {

struct ExceptionHeader {
    std::string_view lead;  ///< What precedes the type, such as "Caused by: ".
    std::string_view type;
    std::string_view message;
};

/// The first name in `line` that ends like an exception's and is followed by a colon or nothing.
[[nodiscard]] std::optional<ExceptionHeader> find_exception_header(std::string_view line);

/// Whether a line starts with an exception's type. A bare "Error" does not count, since other tools print it too.
[[nodiscard]] bool starts_with_exception(std::string_view line);

/// Appends to `message` the lines that continue the exception line `at`, and returns the number of the line after them.
std::size_t read_message_continuation(const Transcript& lines, std::size_t at, std::string& message);

/// Makes "InductorError: KeyError: 'x'" the KeyError, and drops the address of the object that speaks.
void unwrap_nested_exceptions(ParsedError& error);

/// Whether an exception only says that another one happened.
[[nodiscard]] bool only_wraps(std::string_view type, std::string_view message);

/// Whether a line is source code, which may name errors without being one.
[[nodiscard]] bool looks_like_source(std::string_view line);

}  // namespace priorfix
