#pragma once

#include <string>

#include "common/embedding/setting.hpp"

namespace priorfix {

constexpr const char* default_model_name = "all-MiniLM-L6-v2";

/// A folder of the user's, or a known model. That is downloaded into the user's cache, unless it is there already.
/// Throws Error.
[[nodiscard]] embedding::Setting obtain_model(const std::string& name_or_folder);

}  // namespace priorfix
