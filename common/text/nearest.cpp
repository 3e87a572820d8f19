#include "common/text/nearest.hpp"

#include <numeric>

#include "common/text/strings.hpp"

namespace priorfix {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    auto previous = row;
    auto before_previous = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before_previous.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], before_previous[j - 2] + 1);
            }
        }
    }
    return row.back();
}

std::string nearest_word(std::string_view typed, const std::vector<std::string>& choices) {
    constexpr std::size_t shortest_start = 4;
    const auto word = lowered(typed);
    std::string best;
    auto best_distance = tolerated_edits(word) + 1;
    for (const auto& choice : choices) {
        if (word.size() > choice.size() + best_distance || word.size() < 2) continue;
        const bool starts_it = word.size() >= shortest_start && choice.starts_with(word);
        if (const auto distance = starts_it ? 1 : edit_distance(word, lowered(choice)); distance < best_distance) {
            best = choice;
            best_distance = distance;
        }
    }
    return best;
}

}  // namespace priorfix
