#pragma once

#include <filesystem>
#include <string>

namespace priorfix {

/// The file in an index folder that names its current generation. Xapian looks for this name.
constexpr const char* stub_name = "XAPIANDB";

/// The folder that the stub names; empty if there is no stub or it names something else.
[[nodiscard]] std::string current_generation_name(const std::string& location);

/// $PRIORFIX_DB, else $XDG_DATA_HOME/priorfix, else ~/.local/share/priorfix.
[[nodiscard]] std::string default_index_location();

/// The variable's value; empty if it is not set.
[[nodiscard]] std::string environment(const char* name);

}  // namespace priorfix
