#include "searcher/match/clues.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <unordered_map>

#include "common/text/strings.hpp"
#include "common/trace/banners.hpp"
#include "common/trace/signature.hpp"
#include "searcher/match/products.hpp"

namespace priorfix {
namespace {

constexpr std::size_t max_paste_words = 500;
constexpr std::size_t max_paste_line_words = 120;
constexpr std::size_t max_compared_errors = 6;
constexpr std::size_t lines_before_error = 8;
constexpr std::size_t max_paste_particulars = 120;
constexpr std::size_t max_lesser_words = 30;

/// What an error that is not the root cause counts for, by its role.
constexpr std::array side_error_weights{0.8, 0.8, 0.6, 0.5, 0.8, 0.6, 0.5, 0.25};

class ClueGatherer {
public:
    void add_error(const ParsedError& error) {
        const auto signature = signature_id(error);
        ErrorClues clues{.is_wrapper = error.role == ErrorRole::wrapper,
                         .hides_cause = hides_its_cause(error),
                         .is_generic = is_generic(error),
                         .reports_missing_name = reports_missing_name(error),
                         .type = type_id(error),
                         .signature_id = signature,
                         .signature = {terms::signature(signature)},
                         .names = ids_of(lexicon_.message_names(error))};
        if (!result.errors.empty()) {
            clues.weight = error.role == root_role_ ? side_error_weights[0]
                                                    : side_error_weights.at(static_cast<std::size_t>(error.role));
        } else {
            root_role_ = error.role;
        }
        const auto words = lexicon_.message_words(error);
        clues.words = index_words(words);
        clues.statement_size = lexicon_.message_words({.message = statement_of(error)}).size();
        for (std::size_t i = 1; i < words.size(); ++i)
            clues.pairs.push_back({terms::pair(words[i - 1]->id, words[i]->id)});
        for (const auto id : frame_ids(error)) clues.frames.push_back({terms::frame(id), id});
        result.errors.push_back(std::move(clues));
    }

    /// Returns whether there is room for more.
    bool add_line(std::string_view line) {
        Particulars particulars;
        auto words = lexicon_.line_words(line, &particulars);
        for (const auto id : particulars.ids) {
            if (result.particulars.size() < max_paste_particulars && seen_.insert(id).second)
                result.particulars.push_back(id);
        }
        for (const auto* word : particulars.words) {
            if (result.incidental_words.size() < max_lesser_words && word->term.size() > 2 &&
                seen_.insert(word->id).second)
                result.incidental_words.push_back({word->term, word->id});
        }
        for (const auto* word : words) {
            for (const auto& part : word->parts) {
                if (result.parts.size() >= max_lesser_words || part.size() < 3 || index_of_.contains(lexicon_[part].id))
                    continue;
                result.parts.push_back(index_words({&lexicon_[part]}).front());
            }
        }
        words.resize(std::min(words.size(), max_paste_line_words));
        if (auto wording = index_words(words); !wording.empty() && seen_lines_.insert(wording).second) {
            line_words_ += wording.size();
            result.lines.push_back(std::move(wording));
        }
        return line_words_ < max_paste_words;
    }

    Clues result;

private:
    Wording index_words(const Words& words) {
        Wording wording;
        for (const auto* word : words) {
            const auto [entry, is_new] = index_of_.try_emplace(word->id, static_cast<WordIndex>(result.words.size()));
            if (is_new) result.words.push_back({word->term, word->id});
            wording.push_back(entry->second);
        }
        return wording;
    }

    Lexicon lexicon_;
    std::unordered_map<WordId, WordIndex> index_of_;
    std::set<Wording> seen_lines_;
    std::set<WordId> seen_;
    std::size_t line_words_ = 0;
    ErrorRole root_role_ = ErrorRole::cause;
};

}  // namespace

double Clues::rarity_of(double threads) const {
    // In a handful of threads nothing can be shown to be common, so a small index counts as a sample of a larger one.
    constexpr double unseen_threads = 50;
    const double all = static_cast<double>(indexed_threads) + unseen_threads;
    return std::max(0.0, std::log(all / std::max(threads, 1.0)) / std::log(all));
}

Clues gather_clues(const std::vector<std::string>& lines, const std::vector<ParsedError>& errors) {
    ClueGatherer gatherer;
    for (std::size_t i = 0; i < std::min(errors.size(), max_compared_errors); ++i) gatherer.add_error(errors[i]);
    for (std::size_t i = 0;
         errors.empty() && i < lines.size() && gatherer.result.errors.size() < max_compared_errors / 2; ++i) {
        if (!contains(trim(lines[i]), ' ') && lines.size() > 2) continue;
        if (!lines[i].empty())
            gatherer.add_error({.message = lines[i], .role = ErrorRole::plain, .signature = lines[i]});
    }

    const auto start =
        errors.empty() ? 0 : errors.front().first_line - std::min(errors.front().first_line, lines_before_error);
    // A log goes on after an error that it survived, and that part says nothing about it.
    constexpr std::size_t max_lines = 400;
    bool has_room = true;
    for (auto at = start; has_room && at < std::min(lines.size(), start + max_lines); ++at)
        has_room = gatherer.add_line(lines[at]);
    for (auto at = start; has_room && at > 0 && at + max_lines > start; --at)
        has_room = gatherer.add_line(lines[at - 1]);
    return std::move(gatherer.result);
}

void weigh_clues(Clues& clues, const Shards& shards) {
    std::vector<Clue*> all;
    for (auto& word : clues.incidental_words) all.push_back(&word);
    for (auto word = clues.words.begin() + 1; word != clues.words.end(); ++word) all.push_back(&*word);
    for (auto& error : clues.errors) {
        all.push_back(&error.signature);
        for (auto& pair : error.pairs) all.push_back(&pair);
        for (auto& frame : error.frames) all.push_back(&frame);
    }
    // In the order of Xapian's B-tree, neighbours share their blocks.
    std::ranges::sort(all, {}, &Clue::term);

    for (const auto& shard : shards) {
        if (!shard.remote) continue;
        std::vector<std::string> terms(all.size());
        std::ranges::transform(all, terms.begin(), &Clue::term);
        shard.prefetch(terms);
    }
    clues.indexed_threads = thread_count(shards);
    clues.products = forums_named_by(clues, shards);
    const Clue* previous = nullptr;
    for (auto* clue : all) {
        if (previous != nullptr && previous->term == clue->term) {
            clue->threads = previous->threads;
        } else {
            clue->threads = threads_holding(clue->term, shards);
        }
        clue->rarity = clues.rarity_of(static_cast<double>(clue->threads));
        previous = clue;
    }
}

}  // namespace priorfix
