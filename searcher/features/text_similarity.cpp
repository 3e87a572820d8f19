#include "searcher/features/text_similarity.hpp"

#include <algorithm>
#include <cmath>

#include "searcher/features/id_table.hpp"

namespace priorfix::features {
namespace {

/// For a word that only stands inside an identifier.
constexpr double part_share = 0.2;

/// The words and adjacent pairs of the paste, numbered together: first the words, then the pairs.
class Items {
public:
    explicit Items(const understanding::Query& query)
        : query_(query), pair_numbers_(count_words(query)), share_(query.words.size(), part_share) {
        for (const auto& line : query.lines) {
            // The words of one line come and go together, so they are not independent evidence.
            const double share = std::pow(static_cast<double>(line.size()), -0.3);
            for (std::size_t i = 0; i < line.size(); ++i) {
                share_[line[i]] = std::max(share_[line[i]], share);
                if (i == 0) continue;
                auto& number = pair_numbers_[pair_key(line[i - 1], line[i])];
                if (number != 0) continue;
                number = static_cast<std::uint32_t>(share_.size());
                share_.push_back(share);
                rarer_word_.push_back(
                    std::min(line[i - 1], line[i], [&](understanding::WordIndex a, understanding::WordIndex b) {
                        return query.words[a].threads < query.words[b].threads;
                    }));
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return share_.size(); }
    [[nodiscard]] bool is_word(std::size_t item) const { return item < query_.words.size(); }

    template <typename Visit>
    void for_each_in(const understanding::Wording& wording, Visit visit) const {
        understanding::WordIndex previous = 0;
        for (std::size_t at = 0; at < wording.size(); previous = wording[at++]) {
            if (wording[at] == 0) continue;
            visit(wording[at]);
            if (previous == 0) continue;
            if (const auto pair = pair_numbers_.find(pair_key(previous, wording[at])); pair != 0) visit(pair);
        }
    }

    /// `holders` says how many candidates hold each item.
    [[nodiscard]] std::vector<double> weights(const std::vector<std::size_t>& holders) const {
        std::vector<double> weights(size());
        for (std::size_t item = 1; item < size(); ++item) {
            if (holders[item] == 0) continue;
            const auto word = is_word(item) ? item : rarer_word_[item - query_.words.size()];
            const auto seen = static_cast<double>(holders[item]);
            const double estimate =
                static_cast<double>(query_.words[word].threads) * seen / static_cast<double>(holders[word]);
            // The candidates were chosen for resembling the paste, so the estimate for a pair runs high.
            const double threads = is_word(item) ? estimate : std::pow(estimate, 0.7) * std::pow(seen, 0.3);
            weights[item] = share_[item] * std::pow(query_.idf_of(std::max(seen, threads)), 3);
        }
        return weights;
    }

private:
    static std::uint32_t pair_key(understanding::WordIndex first, understanding::WordIndex second) {
        return std::uint32_t{first} << 16U | second;
    }
    static std::size_t count_words(const understanding::Query& query) {
        std::size_t count = 0;
        for (const auto& line : query.lines) count += line.size();
        return count;
    }

    const understanding::Query& query_;
    IdTable<std::uint32_t> pair_numbers_;
    std::vector<double> share_;
    std::vector<understanding::WordIndex> rarer_word_;
};

}  // namespace

std::vector<TextOverlap> compare_texts(const understanding::Query& query,
                                       const std::vector<TranslatedThread>& threads) {
    const Items items(query);
    std::vector<std::size_t> holders(items.size());
    std::vector<std::size_t> last_holder(items.size(), threads.size());
    std::vector<std::vector<std::uint32_t>> held(threads.size());
    std::vector<std::size_t> held_by_title(threads.size());
    for (std::size_t thread = 0; thread < threads.size(); ++thread) {
        const auto note = [&](std::uint32_t item) {
            if (last_holder[item] == thread) return;
            last_holder[item] = thread;
            ++holders[item];
            held[thread].push_back(item);
        };
        items.for_each_in(threads[thread].title, note);
        held_by_title[thread] = held[thread].size();
        items.for_each_in(threads[thread].text, note);
    }

    const auto weights = items.weights(holders);
    std::vector<TextOverlap> overlaps(threads.size());
    for (std::size_t thread = 0; thread < threads.size(); ++thread) {
        for (std::size_t i = 0; i < held[thread].size(); ++i) {
            const auto item = held[thread][i];
            if (!items.is_word(item)) {
                overlaps[thread].pairs += weights[item];
            } else if (i < held_by_title[thread]) {
                overlaps[thread].title_words += weights[item];
            }
        }
    }
    return overlaps;
}

}  // namespace priorfix::features
