#pragma once

#include <vector>

#include "searcher/features/extractor.hpp"
#include "searcher/features/frame_similarity.hpp"
#include "searcher/features/message_similarity.hpp"
#include "searcher/features/text_similarity.hpp"

namespace priorfix::features {

/// Compares the paste's errors with one thread at a time.
class ErrorComparer {
public:
    explicit ErrorComparer(const understanding::Query& query);

    [[nodiscard]] TranslatedThread translate(const Profile& profile) const;

    /// The features of errors, and the verdict on them.
    [[nodiscard]] Evidence compare(const retrieval::Candidate& candidate, const TranslatedThread& thread) const;

private:
    [[nodiscard]] understanding::Wording translate(const std::vector<WordId>& ids) const;
    void compare_errors(const Profile& profile, Evidence& evidence) const;
    void find_messages_in_text(const Profile& profile, const TranslatedThread& thread, Evidence& evidence) const;
    void compare_quotations(const Profile& profile, const TranslatedThread& thread, Evidence& evidence) const;

    const understanding::Query& query_;
    IdTable<understanding::WordIndex> index_of_;
    std::vector<MessageComparer> messages_;  ///< One for each error of the paste.
    FrameComparer frames_;
};

}  // namespace priorfix::features
