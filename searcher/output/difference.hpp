#pragma once

#include <string>
#include <string_view>

namespace priorfix::output {

/// What tells two error messages apart, such as `yours has "Half"; this has "Long"`. Sizes and other numbers do not
/// count. Empty if they have the same words.
[[nodiscard]] std::string spell_difference(std::string_view ours, std::string_view theirs);

}  // namespace priorfix::output
