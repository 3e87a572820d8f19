#pragma once

#include <string_view>
#include <vector>

#include "searcher/match/clues.hpp"
#include "searcher/query/filters.hpp"

namespace priorfix {

struct Candidate {
    DocumentRef document;
    std::string_view forum;  ///< By name, since each shard numbers its forums in its own way.
    Profile profile;
    double word_score = 0;     ///< BM25 of the paste's words.
    double message_score = 0;  ///< The same of its messages' words.
};

/// The threads worth ranking: the best few by message, by frames, by rare words, and by all three.
/// At least `wanted` of them, if that many pass the filters and share a clue with the paste.
[[nodiscard]] std::vector<Candidate> find_candidates(const Clues& clues, const Shards& shards, const Filters& filters,
                                                     std::size_t wanted);

}  // namespace priorfix
