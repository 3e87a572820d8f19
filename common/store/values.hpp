#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/analysis/mentions.hpp"
#include "common/analysis/versions.hpp"
#include "common/answer/best_reply.hpp"
#include "common/store/schema.hpp"

/// What is derived from a thread and kept beside it, so that most work never decompresses one.
namespace priorfix {

/// For counting threads and noticing that one has not changed.
struct Summary {
    ThreadKey key;
    std::size_t posts = 0;
    bool solved = false;
    std::uint64_t fingerprint = 0;

    [[nodiscard]] std::string pack() const;
    [[nodiscard]] static Summary unpack(std::string_view bytes);
};

struct ErrorProfile {
    PostNumber post = 0;  ///< 0 is the title.
    ErrorRole role = ErrorRole::cause;
    WordId type = 0;
    SignatureId signature = 0;
    std::vector<WordId> words;
    std::vector<WordId> names;
    std::vector<WordId> frames;
};

/// All that ranking reads of a candidate.
struct Profile {
    ThreadKey key;
    Timestamp created_at = 0;
    WordId slug = 0;
    AnswerGrade answer = AnswerGrade::none;
    std::size_t replies = 0;
    std::vector<Mention> mentions;
    std::vector<WordId> title;
    std::vector<ErrorProfile> errors;
    std::vector<WordId> particulars;
    std::vector<WordId> text;  ///< The distinct lines of its posts, each ended by `line_break`; long threads are cut.
    std::size_t opening_size = 0;  ///< How much of `text` is the opening post.

    [[nodiscard]] std::string pack() const;
    [[nodiscard]] static Profile unpack(std::string_view bytes);
};

/// What a result shows, read only for the results shown.
struct Digest {
    std::string snippet;
    ChosenReply answer;
    bool is_answered = false;  ///< It passes `status:answered`.
    std::vector<Version> versions;
    std::vector<std::string> errors;                  ///< The text of each of the profile's.
    std::map<PostNumber, ChosenReply> later_answers;  ///< To each reply that holds one of those.

    [[nodiscard]] std::string pack() const;
    [[nodiscard]] static Digest unpack(std::string_view bytes);
};

}  // namespace priorfix
