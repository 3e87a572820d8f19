#pragma once

#include <array>
#include <string_view>

namespace priorfix::features {

/// What is measured of each candidate, each from 0 to about 1. common/model/ranking.tsv has their weights.
enum class Feature : std::size_t {
    signature,
    message,
    same_error,
    similar_error,
    no_other_error,
    message_phrases,
    message_in_question,
    frames,
    best_frames,
    particulars,
    best_particulars,
    words,
    phrases,
    title,
    opening,
    headline_words,
    headline_in_title,
    headline_in_replies,
    headline_covered,
    title_focus,
    headline_pairs,
    as_typed,
    title_consensus,
    referrer_likeness,
    referrer_words,
    referrer_errors,
    referrals,
    refers,
    refers_to_match,
    product,
    replies,
    length,
    solved,
    meaning,  // From here on, only with vectors.
    referrer_meaning,
    commonplace,
    count
};

constexpr auto feature_count = static_cast<std::size_t>(Feature::count);

struct FeatureName {
    std::string_view name;
    std::string_view meaning;
};

constexpr std::array<FeatureName, feature_count> feature_names{{
    {"signature", "the same signature, by its rarity"},
    {"message", "an error of its own reads alike"},
    {"same_error", "it is one of few with the same error"},
    {"similar_error", "it is one of few with a similar error"},
    {"no_other_error", "it is not about a different error"},
    {"message_phrases", "the message's wording, anywhere in it"},
    {"message_in_question", "the same in its title or question"},
    {"frames", "the same rare frames near the failure"},
    {"best_frames", "no thread has more of those frames"},
    {"particulars", "the same line numbers and folders"},
    {"best_particulars", "no thread has more of those"},
    {"words", "rare words of your whole text"},
    {"phrases", "word pairs of your whole text"},
    {"title", "words of your whole text in its title"},
    {"opening", "the same in its question"},
    {"headline_words", "rare words of your message or first line"},
    {"headline_in_title", "those words in its title"},
    {"headline_in_replies", "those words in its replies"},
    {"headline_covered", "it has all of those words"},
    {"title_focus", "its title has little else"},
    {"headline_pairs", "they stand together"},
    {"as_typed", "your code, exactly as typed"},
    {"title_consensus", "its title is like those of the other good matches"},
    {"referrer_likeness", "good matches link to it"},
    {"referrer_words", "threads that link to it have your words"},
    {"referrer_errors", "threads that link to it have your error"},
    {"referrals", "how many threads link to it"},
    {"refers", "it links to other threads"},
    {"refers_to_match", "it links to a good match"},
    {"product", "your paths name its forum's product"},
    {"replies", "how much it was discussed"},
    {"length", "how long its question is"},
    {"solved", "it has an answer"},
    {"meaning", "its question means the same as yours"},
    {"referrer_meaning", "so do those of the threads that link to it"},
    {"commonplace", "it is much like all the other matches"},
}};

struct Features {
    std::array<double, feature_count> values{};

    double& operator[](Feature feature) { return values.at(static_cast<std::size_t>(feature)); }
    double operator[](Feature feature) const { return values.at(static_cast<std::size_t>(feature)); }
};

}  // namespace priorfix::features
