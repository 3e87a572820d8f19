#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/analysis/wording.hpp"
#include "common/store/index.hpp"

namespace priorfix {

/// A term of the paste, and how much it says.
struct Clue {
    std::string term;
    WordId id = 0;
    std::size_t threads = 0;  ///< How many hold it.
    double rarity = 0;        ///< From 0 (every thread holds it) to 1 (one or none does).
};

/// A position in `Clues::words`. 0 stands for a word that the paste lacks.
using WordIndex = std::uint16_t;
using Wording = std::vector<WordIndex>;

struct ErrorClues {
    double weight = 1;        ///< 1 for the root cause, less for the rest.
    bool is_wrapper = false;  ///< It was raised because of the root cause.
    bool hides_cause = false;
    bool is_generic = false;
    bool reports_missing_name = false;
    WordId type = 0;
    SignatureId signature_id = 0;
    Clue signature;
    Wording words;
    std::size_t statement_size = 0;  ///< How many of them come before the advice.
    std::vector<WordId> names;
    std::vector<Clue> pairs;  ///< Of each word with the next.
    std::vector<Clue> frames;
};

/// A paste, reduced to what threads are compared with.
struct Clues {
    std::vector<Clue> words{1};
    std::vector<ErrorClues> errors;
    std::vector<Wording> lines;  ///< Its distinct lines; of a long paste, those around the error.
    std::vector<WordId> particulars;
    std::vector<Clue> incidental_words;  ///< Of its directories and numbers.
    std::vector<WordIndex> parts;        ///< Of the identifiers nearest the error, which prose spells as words.
    std::vector<std::string> products;   ///< The forums that its paths and frames name, in an index of several.
    std::size_t indexed_threads = 0;

    [[nodiscard]] double rarity_of(double threads) const;
};

/// `errors` are those of `lines`. Where there are none, the first lines are compared as messages.
[[nodiscard]] Clues gather_clues(const std::vector<std::string>& lines, const std::vector<ParsedError>& errors);

/// Looks up how many threads hold each clue.
void weigh_clues(Clues& clues, const Shards& shards);

}  // namespace priorfix
