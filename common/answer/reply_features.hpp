#pragma once

#include <vector>

#include "common/answer/conversation.hpp"

namespace priorfix {

/// The features of each reply, in the order of `reply_feature_labels`. Accepted marks play no part.
/// REQUIRES: the discussion has its question.
[[nodiscard]] std::vector<std::vector<double>> reply_features(Discussion discussion);

[[nodiscard]] std::vector<FeatureLabel> reply_feature_labels();

/// Whether the author of the question wrote this turn.
[[nodiscard]] bool is_by_asker(Discussion discussion, const Turn& turn);

}  // namespace priorfix
