#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "common/embedding/model.hpp"

namespace priorfix::embedding {

/// The folder that holds an index's setting and vectors. It outlives the generations.
[[nodiscard]] std::filesystem::path vector_folder(const std::string& index);
[[nodiscard]] std::filesystem::path setting_path(const std::string& index);
[[nodiscard]] std::filesystem::path vector_path(const std::string& index);

/// The model that an index's vectors are made with.
struct Setting {
    std::string name;  ///< Empty for a folder of the user's.
    std::string folder;
    ModelId id = 0;

    /// None if the index has no vectors. Throws Error if it is damaged.
    [[nodiscard]] static std::optional<Setting> of(const std::string& index);
    [[nodiscard]] std::string to_json() const;
    /// What `embed --model` takes for it.
    [[nodiscard]] const std::string& name_or_folder() const { return name.empty() ? folder : name; }

    /// Throws Error if they are missing, or no longer the same.
    [[nodiscard]] ModelFiles model_files() const;
};

}  // namespace priorfix::embedding
