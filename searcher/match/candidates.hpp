#pragma once

#include <vector>

#include "searcher/match/clues.hpp"

namespace priorfix {

struct Candidate {
    DocumentRef document;
    Profile profile;
    double retrieval_score = 0;  ///< Of its words, by BM25.
};

/// The threads worth ranking: the best few by message, by frames, by rare words, and by all three.
/// At least `wanted` of them, if that many share a clue with the paste.
[[nodiscard]] std::vector<Candidate> find_candidates(const Clues& clues, const Shards& shards, std::size_t wanted);

}  // namespace priorfix
