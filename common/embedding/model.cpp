#include "common/embedding/model.hpp"

#include "common/text/hash.hpp"
#include "common/text/strings.hpp"

namespace priorfix::embedding {
namespace {

/// More would rank better, but the time to embed grows with it. A change needs a new `vector_layout`.
constexpr std::size_t gist_tokens = 128;
constexpr std::size_t gist_bytes = 1000;

std::filesystem::path network_in(const std::filesystem::path& folder) {
    for (const auto* name : {"onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx"}) {
        if (std::error_code unknown; std::filesystem::exists(folder / name, unknown)) return folder / name;
    }
    throw Error(Fault::bad_input, folder.string() + " holds no model.onnx");
}

std::unique_ptr<WordPiece> tokenizer_in(const MappedFile& file) try {
    return std::make_unique<WordPiece>(std::string(file.bytes()));
} catch (const Error& error) {
    throw Error(Fault::bad_input, std::string("the model's tokenizer.json cannot be used: ") + error.what());
}

}  // namespace

ModelFiles::ModelFiles(const std::filesystem::path& folder)
    : tokenizer(folder / "tokenizer.json"), network(network_in(folder)) {}

ModelId ModelFiles::id() const {
    return scramble(hash_text(tokenizer.bytes())) + hash_text(network.bytes());
}

std::string gist_of(std::string_view text) {
    const auto line = squeeze_spaces(cut_at(text, 4 * gist_bytes));
    std::string gist;
    for (const auto word : split(line, ' ')) {
        if (!contains(word, "://")) gist.append(word) += ' ';
    }
    return std::string(trim(cut_at(gist, gist_bytes)));
}

Model::Model(const ModelFiles& files)
    : tokenizer_(std::async(std::launch::async, tokenizer_in, files.tokenizer)), network_(files.network.bytes()) {}

Vector Model::embed(std::string_view gist) const {
    return Vector(network_.pooled_output(tokenizer_.get()->tokenize(gist, gist_tokens)));
}

}  // namespace priorfix::embedding
