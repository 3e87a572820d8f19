#include "searcher/results/answer.hpp"

namespace priorfix {

std::optional<Answer> choose_answer(const Forum& forum, const Thread& thread) {
    for (const auto number : thread.accepted) {
        if (const auto* post = thread.post(number))
            return Answer{AnswerKind::accepted, show_post(forum, thread, *post)};
    }
    return std::nullopt;
}

}  // namespace priorfix
