#include "searcher/match/message_similarity.hpp"

#include <bit>
#include <cmath>

#include "searcher/match/knob.hpp"

namespace priorfix {
namespace {

/// A long message starts with what went wrong and ends in advice, which people cut and libraries reword.
double weight_of_place(std::size_t place) {
    const double half_weight_place = knob("half", 20);
    const double relative = static_cast<double>(place) / half_weight_place;
    return 1 / (1 + relative * relative);
}

/// What no thread holds is mostly the user's own names, and cannot tell threads apart.
double weight_of_clue(const Clue& clue) {
    return clue.rarity * (clue.threads == 0 ? knob("unseen", 0.5) : 1);
}

double sum_at(std::uint64_t places, const std::vector<double>& weights) {
    double sum = 0;
    for (; places != 0; places &= places - 1) sum += weights[static_cast<std::size_t>(std::countr_zero(places))];
    return sum;
}

}  // namespace

double Agreement::overall() const {
    return covered * std::sqrt(explained);
}

MessageComparer::MessageComparer(const Clues& clues, const ErrorClues& error) : positions_(clues.words.size()) {
    for (std::size_t place = 0; place < std::min<std::size_t>(error.words.size(), 64); ++place) {
        const auto word = error.words[place];
        const bool is_repeat = positions_[word] != 0;
        positions_[word] |= std::uint64_t{1} << place;
        word_weights_.push_back(is_repeat ? 0 : weight_of_place(place) * weight_of_clue(clues.words[word]));
        pair_weights_.push_back(
            place == 0 ? 0 : weight_of_place(place) * weight_of_clue(error.pairs[place - 1]) * knob("pairw", 0.7));
        total_ += word_weights_.back() + pair_weights_.back();
    }
}

Agreement MessageComparer::compare(std::span<const WordIndex> wording) const {
    std::uint64_t words = 0;
    std::uint64_t pairs = 0;
    std::uint64_t previous = 0;
    for (const auto word : wording) {
        const auto places = positions_[word];
        words |= places;
        pairs |= places & (previous << 1U);
        previous = places;
    }
    if (words == 0 || total_ <= 0) return {};
    Agreement agreement{(sum_at(words, word_weights_) + sum_at(pairs, pair_weights_)) / total_};
    if (agreement.covered < 0.1) return {agreement.covered, agreement.covered};
    double length = 0;
    for (std::size_t place = 0; place < wording.size(); ++place) {
        length += weight_of_place(place);
        if (positions_[wording[place]] != 0) agreement.explained += weight_of_place(place);
    }
    agreement.explained /= length;
    return agreement;
}

}  // namespace priorfix
