#pragma once

#include <vector>

#include "searcher/match/features.hpp"
#include "searcher/match/frame_similarity.hpp"
#include "searcher/match/message_similarity.hpp"
#include "searcher/match/text_similarity.hpp"

namespace priorfix {

/// Compares the paste's errors with one thread at a time.
class Examiner {
public:
    explicit Examiner(const Clues& clues);

    [[nodiscard]] TranslatedThread translate(const Profile& profile) const;

    /// The features that need no other candidate, and the confidence.
    [[nodiscard]] Evidence examine(const Candidate& candidate, const TranslatedThread& thread) const;

private:
    [[nodiscard]] Wording translate(const std::vector<WordId>& ids) const;
    void compare_errors(const Profile& profile, Evidence& evidence) const;
    void find_messages_in_text(const Profile& profile, const TranslatedThread& thread, Evidence& evidence) const;
    void compare_quotations(const Profile& profile, const TranslatedThread& thread, Evidence& evidence) const;

    const Clues& clues_;
    IdTable<WordIndex> index_of_;
    std::vector<MessageComparer> messages_;  ///< One for each error of the paste.
    FrameComparer frames_;
};

}  // namespace priorfix
