#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace priorfix {

struct FeatureLabel {
    std::string name;     ///< Its row in the model's table.
    std::string meaning;  ///< For `--explain`.
};

/// One feature's part in a score. Its views point into the model.
struct Contribution {
    std::string_view feature;
    std::string_view meaning;
    double value = 0;
    double weight = 0;
};

/// A weighted sum of features. The weights are a column of a table in this folder, which scripts/fit-models writes and
/// the build embeds. Thread-safe.
class LinearModel {
public:
    /// A feature that has no row yet weighs 0. REQUIRES: the table has that column.
    LinearModel(std::string_view table, std::string_view column, std::vector<FeatureLabel> features);

    /// REQUIRES: `values` are in the order of the features.
    [[nodiscard]] double score(std::span<const double> values) const;
    [[nodiscard]] std::vector<Contribution> explain(std::span<const double> values) const;

private:
    std::vector<FeatureLabel> features_;
    std::vector<double> weights_;
};

}  // namespace priorfix
