#pragma once

#include <array>
#include <string_view>

namespace priorfix {

enum class Feature : std::size_t {
    signature,
    message,
    message_info,
    message_line,
    message_title,
    all_messages,
    type,
    frames,
    frames_aligned,
    frames_info,
    both,
    words,
    pairs,
    opening_words,
    opening_pairs,
    title_words,
    title_pairs,
    title_share,
    bm25,
    replies,
    length,
    in_opening,
    solved,
    has_error,
    pairs_sat,
    mismatch,
    count
};
constexpr auto feature_count = static_cast<std::size_t>(Feature::count);

struct FeatureWeight {
    std::string_view name;
    double weight;
    std::string_view meaning;
};

constexpr std::array<FeatureWeight, feature_count> model{{
    {"signature", 1, ""},      {"message", 3, ""},       {"message_info", 0, ""},  {"message_line", 2, ""},
    {"message_title", 1, ""},  {"all_messages", 0, ""},  {"type", 0.3, ""},        {"frames", 1, ""},
    {"frames_aligned", 1, ""}, {"frames_info", 0, ""},   {"both", 0, ""},          {"words", 0, ""},
    {"pairs", 1, ""},          {"opening_words", 0, ""}, {"opening_pairs", 0, ""}, {"title_words", 0, ""},
    {"title_pairs", 0, ""},    {"title_share", 1, ""},   {"bm25", 1, ""},          {"replies", 0.3, ""},
    {"length", 0, ""},         {"in_opening", 0, ""},    {"solved", 0.1, ""},      {"has_error", 0, ""},
    {"pairs_sat", 0, ""},      {"mismatch", 0, ""},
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
