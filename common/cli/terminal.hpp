#pragma once

#include <string>
#include <string_view>

namespace priorfix::cli {

[[nodiscard]] bool is_terminal(int descriptor);
/// In columns; 0 if it is no terminal.
[[nodiscard]] std::size_t terminal_width(int descriptor);

/// Returns false, with errno set, if not all of it could be written.
bool write_all(int descriptor, std::string_view bytes) noexcept;

/// Writes to standard output. A closed pipe ends the program quietly; any other failure throws Error.
void print(std::string_view text);

/// One line on standard error behind the program's name. Control characters are dropped.
void warn(std::string_view message) noexcept;
void set_program_name(std::string name);

/// The system's words for the current errno.
[[nodiscard]] std::string system_reason();

}  // namespace priorfix::cli
