#pragma once

#include <array>
#include <vector>

#include "common/model/linear_model.hpp"
#include "common/store/values.hpp"
#include "searcher/features/message_similarity.hpp"
#include "searcher/results/result.hpp"
#include "searcher/understanding/query.hpp"

/// Decides whether a thread's error is the paste's. docs/ranking.md describes the model.
namespace priorfix::verdict {

/// An error of the paste beside the error of a thread that is most like it.
struct Comparison {
    const understanding::QueryError* ours = nullptr;  ///< Null if nothing is alike.
    const ErrorProfile* theirs = nullptr;             ///< Null if the thread only quotes the message in a sentence.
    bool is_root_cause = true;
    bool is_their_root_cause = false;
    bool is_other_product = false;
    features::Agreement agreement;
    double information = 0;  ///< Of our message.
    double stack = 0;
    double stack_distinctiveness = 0;
    std::size_t names_quoted = 0;  ///< How many of our names the sentence holds.

    [[nodiscard]] bool has_same_signature() const {
        return theirs != nullptr && theirs->signature == ours->signature_id;
    }
};

[[nodiscard]] results::Confidence judge(const Comparison& comparison);

/// The features with their weights for `same`; none if a rule decided without the model.
[[nodiscard]] std::vector<Contribution> explain(const Comparison& comparison);

}  // namespace priorfix::verdict
