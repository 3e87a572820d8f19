#include "searcher/features/headline_similarity.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace priorfix::features {
namespace {

constexpr double bm25_saturation = 1.2;
constexpr double bm25_length_effect = 0.7;
constexpr double usual_opening_words = 120;
constexpr double usual_replies_words = 250;
/// "out of memory" has the pair of "memory out", and "size of the batch" that of "batch size".
constexpr std::size_t pair_window = 3;
/// A word that only its posts have says less about a thread's subject than one in its title.
constexpr double subject_share_of_posts = 0.7;

using Field = std::span<const understanding::WordIndex>;

class HeadlineComparer {
public:
    explicit HeadlineComparer(const understanding::Query& query)
        : query_(query), weights_(query.words.size()), next_(query.words.size()), counts_(query.words.size()) {
        understanding::WordIndex previous = 0;
        for (const auto& entry : query.headline) {
            total_ += weights_[entry.word] = entry.weight * entry.idf;
            if (previous != 0) {
                next_[previous] = entry.word;
                pair_total_ += weights_[previous] + weights_[entry.word];
            }
            previous = entry.word;
        }
    }

    void compare(const retrieval::Candidate& candidate, const TranslatedThread& thread, Evidence& evidence) {
        auto& features = evidence.features;
        const Field text(thread.text);
        const auto opening = text.first(candidate.profile.opening_size);
        const auto replies = text.subspan(opening.size());
        count(opening);

        features[Feature::opening] = bm25_of_all_words(damping(opening, usual_opening_words));
        count(replies);
        features[Feature::headline_in_replies] = saturated_share(damping(replies, usual_replies_words));
        count(thread.title);
        const double in_title = features[Feature::headline_in_title] = saturated_share(0);
        const auto matched =
            std::ranges::count_if(thread.title, [&](understanding::WordIndex word) { return weights_[word] > 0; });
        features[Feature::title_focus] =
            in_title * static_cast<double>(matched) / static_cast<double>(thread.title.size() + 1);
        count_more(text);
        const double anywhere = saturated_share(0);
        features[Feature::headline_covered] = anywhere * anywhere;
        // Some thread has any one word somewhere, whatever the question is about.
        const auto held =
            std::ranges::count_if(query_.headline, [&](const auto& entry) { return counts_[entry.word] > 0; });
        const bool is_by_chance = held == 1 && query_.headline.size() > 1;
        evidence.subject_share = is_by_chance ? in_title : std::lerp(in_title, anywhere, subject_share_of_posts);
        features[Feature::headline_pairs] = std::max(share_of_pairs(thread.title), share_of_pairs(text));
    }

private:
    static double damping(Field field, double usual_words) {
        return bm25_saturation * std::lerp(1, static_cast<double>(field.size()) / usual_words, bm25_length_effect);
    }

    void count(Field field) {
        std::ranges::fill(counts_, 0);
        count_more(field);
    }
    void count_more(Field field) {
        for (const auto word : field) ++counts_[word];
    }

    [[nodiscard]] double saturated(std::size_t word, double damping) const {
        return counts_[word] == 0 ? 0 : counts_[word] / (counts_[word] + damping);
    }

    [[nodiscard]] double saturated_share(double damping) const {
        double sum = 0;
        for (const auto& entry : query_.headline) sum += weights_[entry.word] * saturated(entry.word, damping);
        return sum == 0 ? 0 : sum / total_;
    }

    [[nodiscard]] double bm25_of_all_words(double damping) const {
        double sum = 0;
        for (std::size_t word = 1; word < counts_.size(); ++word)
            sum += query_.words[word].idf * query_.words[word].idf * saturated(word, damping);
        return sum;
    }

    [[nodiscard]] double share_of_pairs(Field field) {
        count({});
        for (std::size_t at = 1; at < field.size(); ++at) {
            const auto word = field[at];
            if (weights_[word] == 0) continue;
            for (const auto earlier : field.subspan(at - std::min(at, pair_window), std::min(at, pair_window))) {
                if (next_[earlier] == word) counts_[earlier] = 1;
                if (next_[word] == earlier && earlier != 0) counts_[word] = 1;
            }
        }
        double sum = 0;
        for (const auto& entry : query_.headline)
            sum += counts_[entry.word] * (weights_[entry.word] + weights_[next_[entry.word]]);
        return sum == 0 ? 0 : sum / pair_total_;
    }

    const understanding::Query& query_;
    // These are by word of the query.
    std::vector<double> weights_;
    std::vector<understanding::WordIndex> next_;  ///< In the headline.
    std::vector<unsigned> counts_;
    double total_ = 0;
    double pair_total_ = 0;
};

}  // namespace

void compare_headline(const understanding::Query& query, const retrieval::Candidates& candidates,
                      const std::vector<TranslatedThread>& threads, std::vector<Evidence>& evidence) {
    HeadlineComparer comparer(query);
    for (std::size_t i = 0; i < candidates.size(); ++i) comparer.compare(candidates[i], threads[i], evidence[i]);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        for (const auto referrer : candidates[i].referrers)
            evidence[i].subject_share =
                std::max(evidence[i].subject_share, evidence[referrer].features[Feature::headline_in_title]);
    }
}

}  // namespace priorfix::features
