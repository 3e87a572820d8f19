#include "searcher/output/difference.hpp"

#include <set>
#include <vector>

#include "common/text/strings.hpp"
#include "common/text/tokens.hpp"

namespace priorfix::output {
namespace {

constexpr std::size_t max_listed_bytes = 52;
constexpr std::size_t max_stretches = 2;

/// The stretches of `text` whose words `other` lacks.
std::vector<std::string> stretches_not_in(std::string_view text, std::string_view other) {
    std::set<std::string> known;
    for (const auto word : words_of(other)) known.insert(term_of(word));
    std::vector<std::string> stretches;
    const char* start = nullptr;
    for (const auto word : words_of(text)) {
        const bool is_number = is_digit(word.front());
        if (known.contains(term_of(word)) || (is_number && start == nullptr)) {
            start = nullptr;
            continue;
        }
        if (start == nullptr) {
            start = word.data();
            stretches.emplace_back();
        }
        stretches.back().assign(start, word.data() + word.size());
    }
    return stretches;
}

std::string quoted_list(std::vector<std::string> stretches) {
    stretches.resize(std::min(stretches.size(), max_stretches));
    for (auto& stretch : stretches)
        stretch = '"' + abbreviate(squeeze_spaces(stretch), max_listed_bytes / stretches.size()) + '"';
    return join(stretches, ", ");
}

}  // namespace

std::string spell_difference(std::string_view ours, std::string_view theirs) {
    const auto only_ours = stretches_not_in(ours, theirs);
    const auto only_theirs = stretches_not_in(theirs, ours);
    std::vector<std::string> parts;
    if (!only_ours.empty()) parts.push_back("yours has " + quoted_list(only_ours));
    if (!only_theirs.empty()) parts.push_back("this has " + quoted_list(only_theirs));
    return join(parts, "; ");
}

}  // namespace priorfix::output
