#include "searcher/keyword/word_forms.hpp"

#include <set>

#include "common/text/strings.hpp"
#include "common/text/tokens.hpp"

namespace priorfix {

std::vector<std::string> forms_of(const std::string& term, const Shards& shards) {
    constexpr std::size_t shortest_stem = 3;
    constexpr std::size_t longest_ending = 8;
    std::set<std::string> forms{term};
    const auto stem = stem_of(term);
    if (stem.size() < shortest_stem || !std::ranges::all_of(term, is_lower)) return {term};
    // A stem's last letter may not be in the word: "copy" gives "copi", and "making" gives "make".
    const auto prefix = stem.substr(0, stem.size() - (contains("ie", stem.back()) ? 1 : 0));
    for (const auto& shard : shards) {
        for (auto entry = shard.db.allterms_begin(prefix); entry != shard.db.allterms_end(prefix); ++entry) {
            if (auto form = *entry; form.size() <= stem.size() + longest_ending && stem_of(form) == stem)
                forms.insert(std::move(form));
        }
    }
    return {forms.begin(), forms.end()};
}

}  // namespace priorfix
