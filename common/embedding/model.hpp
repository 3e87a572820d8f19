#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <memory>
#include <string>
#include <string_view>

#include "common/embedding/network.hpp"
#include "common/embedding/vector.hpp"
#include "common/io/mapped_file.hpp"

namespace priorfix::embedding {

/// A hash of a model's files.
using ModelId = std::uint64_t;

/// The two files of a model's folder, which is laid out as on Hugging Face.
struct ModelFiles {
    /// Throws Error if one is missing.
    explicit ModelFiles(const std::filesystem::path& folder);

    [[nodiscard]] ModelId id() const;

    MappedFile tokenizer;
    MappedFile network;
};

/// As much of a text's start as a model may read, on one line and without web addresses.
[[nodiscard]] std::string gist_of(std::string_view text);

/// A sentence model. Thread-safe.
class Model {
public:
    /// Throws Error.
    explicit Model(const ModelFiles& files);

    /// Throws Error.
    [[nodiscard]] Vector embed(std::string_view gist) const;

private:
    std::shared_future<std::unique_ptr<WordPiece>> tokenizer_;  ///< It loads beside the network.
    Network network_;
};

}  // namespace priorfix::embedding
