#include "indexer/writing/outcomes.hpp"

#include <algorithm>

namespace priorfix {

void Outcomes::note(ThreadKey key, Outcome outcome) {
    auto& noted = pages_[page_of(key)].at(place_of(key));
    noted = noted == Outcome::removed ? outcome : std::max(noted, outcome);
}

Outcome Outcomes::of(ThreadKey key) const {
    const auto page = pages_.find(page_of(key));
    return page == pages_.end() ? Outcome::unseen : page->second.at(place_of(key));
}

Tally Outcomes::tally() const {
    const auto count = [&](Outcome outcome) {
        std::size_t threads = 0;
        for (const auto& page : pages_) threads += static_cast<std::size_t>(std::ranges::count(page.second, outcome));
        return threads;
    };
    return {count(Outcome::added), count(Outcome::updated), count(Outcome::unchanged), count(Outcome::removed)};
}

}  // namespace priorfix
