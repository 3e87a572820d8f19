#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "common/embedding/wordpiece.hpp"

/// All that touches ONNX Runtime. The library is loaded at first use, so a run that needs no model does not pay for it.
namespace priorfix::embedding {

/// Throws Error, which says what to install, if this build or this machine lacks the library.
void require_runtime();

/// A text encoder such as BERT. Thread-safe; each run keeps to the thread that asks for it.
class Network {
public:
    /// Throws Error.
    explicit Network(std::string_view onnx);
    ~Network();

    /// The sum of the tokens' last hidden states. Throws Error.
    [[nodiscard]] std::vector<float> pooled_output(TokenIds ids) const;

private:
    struct Session;
    std::unique_ptr<Session> session_;
};

}  // namespace priorfix::embedding
