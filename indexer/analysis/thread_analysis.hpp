#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/store/values.hpp"
#include "indexer/analysis/word_counts.hpp"

namespace priorfix {

/// Everything that is derived from a thread's text. Its views point into the lexicon.
struct ThreadAnalysis {
    Impacts words;
    std::vector<std::string> title_words;
    std::vector<std::string> noise_terms;
    std::vector<std::string> error_types;
    std::string joints;  ///< Packed.
    Profile profile;
    Digest digest;
};

[[nodiscard]] ThreadAnalysis analyse_thread(ThreadKey key, const Thread& thread, Lexicon& lexicon);

}  // namespace priorfix
