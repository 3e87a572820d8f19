#include "indexer/analysis/word_counts.hpp"

#include <algorithm>
#include <cmath>

#include <utility>
#include "common/store/schema.hpp"
#include "common/text/hash.hpp"
#include "common/text/strings.hpp"
#include "common/text/tokens.hpp"

namespace priorfix {
namespace {

constexpr double bm25_saturation = 1.2;
constexpr double bm25_length_effect = 0.6;
/// Fixed, so that a thread's weights do not depend on what else is indexed.
constexpr double usual_thread_words = 450;
constexpr unsigned parts_worth_a_word = 2;

struct TermCount {
    TermCount(std::string_view text, std::uint64_t count) : term(text), tenths(count) {
        for (std::size_t at = 0; at < sizeof start; ++at)
            start = start << 8U | (at < term.size() ? static_cast<unsigned char>(term[at]) : 0U);
    }

    bool operator<(const TermCount& other) const {
        return start != other.start ? start < other.start : term < other.term;
    }

    std::uint64_t start = 0;  ///< Its first bytes, which decide nearly every comparison.
    std::string_view term;
    std::uint64_t tenths;
};

}  // namespace

void WordCounts::add(std::string_view text, unsigned tenths) {
    WordScanner scanner(text);
    std::string_view previous;
    const WordSides none;
    const auto* last = &none;
    const auto* last_but_one = &none;
    const auto* last_as_compound = &none;
    for (auto typed = scanner.next(); !typed.empty(); previous = std::exchange(typed, scanner.next())) {
        if (is_noise(typed)) {
            noise_terms_.insert(noise_term(typed));
            continue;
        }
        const auto& sides = count(typed, tenths);
        ++length_;
        add_joints(*last, sides, joints_);
        if (last_as_compound != &none) add_joints(*std::exchange(last_as_compound, &none), sides, joints_);
        if (are_hyphenated(previous, typed)) {
            last_as_compound = &count(lowered(previous) + lowered(typed), tenths);
            add_joints(*last_but_one, *last_as_compound, joints_);
        }
        last_but_one = std::exchange(last, &sides);
    }
}

const WordSides& WordCounts::count(std::string_view typed, unsigned tenths) {
    const auto& word = lexicon_[typed];
    if (word.counted_at >= counts_.size() || counts_[word.counted_at].word != &word) {
        word.counted_at = static_cast<std::uint32_t>(counts_.size());
        counts_.push_back({&word});
        if (std::ranges::any_of(typed, is_digit)) add_noise_parts(typed);
        if (!word.sides) word.sides.emplace(typed);
        joints_.insert(joints_.end(), word.sides->inner_joints.begin(), word.sides->inner_joints.end());
    }
    counts_[word.counted_at].tenths += tenths;
    return *word.sides;
}

void WordCounts::add_noise_parts(std::string_view identifier) {
    split_identifier(identifier, parts_);
    for (const auto part : parts_) {
        if (is_noise(part)) noise_terms_.insert(noise_term(part));
    }
}

Impacts WordCounts::impacts() const {
    std::vector<TermCount> terms;
    terms.reserve(counts_.size() * 2);
    for (const auto& [word, tenths] : counts_) {
        if (word->noise) continue;
        terms.emplace_back(word->term, tenths);
        for (const auto& part : word->parts) terms.emplace_back(part, tenths / parts_worth_a_word);
    }
    std::sort(terms.begin(), terms.end());

    const double damping = bm25_saturation * (1 - bm25_length_effect +
                                              bm25_length_effect * static_cast<double>(length_) / usual_thread_words);
    Impacts impacts;
    impacts.reserve(terms.size());
    for (auto entry = terms.begin(); entry != terms.end();) {
        const auto term = entry->term;
        std::uint64_t tenths = 0;
        for (; entry != terms.end() && entry->term == term; ++entry) tenths += entry->tenths;
        const double count = static_cast<double>(tenths) / 10;
        impacts.emplace_back(term, static_cast<unsigned>(std::ceil(schema::max_impact * count / (count + damping))));
    }
    return impacts;
}

}  // namespace priorfix
