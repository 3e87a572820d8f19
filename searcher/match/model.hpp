#pragma once

#include <array>
#include <string_view>

namespace priorfix {

/// A thread's score is the sum of its features, each from 0 to about 1, times their weights.
/// scripts/fit-weights writes the weights; see docs/ranking.md.

enum class Feature : std::size_t {
    signature,
    message,
    no_other_error,
    message_phrases,
    message_in_question,
    message_words,
    frames,
    phrases,
    words,
    title,
    particulars,
    linked,
    product,
    replies,
    solved,
    count
};

constexpr auto feature_count = static_cast<std::size_t>(Feature::count);

struct FeatureWeight {
    std::string_view name;
    double weight;
    std::string_view meaning;
};

constexpr std::array<FeatureWeight, feature_count> model{{
    {"signature", 0.91, "the same signature, by its rarity"},
    {"message", 0.81, "an error of its own reads alike"},
    {"no_other_error", 0.64, "it is not about a different error"},
    {"message_phrases", 2.17, "the message's wording, anywhere in it"},
    {"message_in_question", 0.99, "the same in its title or question"},
    {"message_words", 1.88, "the message's rare words"},
    {"frames", 2.56, "the same rare frames near the failure"},
    {"phrases", 1.68, "word pairs of the whole paste"},
    {"words", 1.81, "rare words of the whole paste"},
    {"title", 1.72, "words of the paste in its title"},
    {"particulars", 2.34, "the same line numbers and folders"},
    {"linked", 1.76, "other good matches link to it"},
    {"product", 1.50, "your paths name its forum's product"},
    {"replies", 2.19, "how much it was discussed"},
    {"solved", 0.30, "it has an answer"},
}};

struct Features {
    std::array<double, feature_count> values{};

    double& operator[](Feature feature) { return values.at(static_cast<std::size_t>(feature)); }
    double operator[](Feature feature) const { return values.at(static_cast<std::size_t>(feature)); }

    [[nodiscard]] double score() const {
        double sum = 0;
        for (std::size_t i = 0; i < feature_count; ++i) sum += values.at(i) * model.at(i).weight;
        return sum;
    }
};

}  // namespace priorfix
