#include "common/model/linear_model.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "common/text/strings.hpp"

namespace priorfix {

LinearModel::LinearModel(std::string_view table, std::string_view column, std::vector<FeatureLabel> features)
    : features_(std::move(features)), weights_(features_.size()) {
    static const std::map<std::string_view, std::string_view> tables{
#include "model_tables.inc"
    };
    const auto rows = split(tables.at(table), '\n');
    const auto header = split(rows.front(), '\t');
    const auto at = static_cast<std::size_t>(std::ranges::find(header, column) - header.begin());
    for (const auto row : rows) {
        const auto feature = std::ranges::find(features_, before(row, "\t"), &FeatureLabel::name);
        if (feature == features_.end()) continue;
        weights_[static_cast<std::size_t>(feature - features_.begin())] =
            parse_decimal(split(row, '\t').at(at)).value();
    }
}

double LinearModel::score(std::span<const double> values) const {
    return std::inner_product(weights_.begin(), weights_.end(), values.begin(), 0.0);
}

std::vector<Contribution> LinearModel::explain(std::span<const double> values) const {
    std::vector<Contribution> parts;
    parts.reserve(features_.size());
    for (std::size_t i = 0; i < features_.size(); ++i)
        parts.push_back({features_[i].name, features_[i].meaning, values[i], weights_[i]});
    return parts;
}

}  // namespace priorfix
