#include "searcher/output/result_text.hpp"

#include <array>

#include "common/text/strings.hpp"
#include "common/text/wrap.hpp"

namespace priorfix {
namespace {

std::string solved_mark(const Result& result, const Style& style) {
    if (result.solved) return style.paint(Tone::good, "solved");
    if (result.answer) return style.paint(Tone::caution, std::string(name_of(result.answer->kind)) + " answer");
    return style.paint(Tone::faint, result.replies == 0 ? "no replies" : "unsolved");
}

}  // namespace

std::string title_or_placeholder(const std::string& title) {
    return title.empty() ? "(untitled)" : squeeze_spaces(title);
}

std::string facts_line(const Result& result, const Style& style) {
    std::vector<std::string> facts{style.paint(Tone::plain, result.name())};
    if (result.confidence) {
        constexpr std::array<std::string_view, 3> labels{"same error", "similar error", "weak match"};
        constexpr std::array tones{Tone::good, Tone::caution, Tone::faint};
        const auto at = static_cast<std::size_t>(*result.confidence);
        facts.push_back(style.paint(tones.at(at), labels.at(at)));
    }
    facts.push_back(solved_mark(result, style));
    if (result.created_at != 0) facts.push_back(format_timestamp(result.created_at, Precision::day));
    return join(facts, style.paint(Tone::faint, " · "));
}

std::string margin_for(std::size_t rank) {
    std::string margin(std::to_string(rank).size() + 2, ' ');
    return margin;
}

std::string result_heading(const Result& result, std::size_t rank, const Style& style) {
    const auto margin = margin_for(rank);
    return std::to_string(rank) + ". " +
           style.paint_line(Tone::strong, title_or_placeholder(result.title), margin.size()) + '\n' +
           wrap(facts_line(result, style), style.width, margin, margin);
}

std::string byline(const ShownPost& post) {
    return (post.author.empty() ? "" : " by " + squeeze_spaces(post.author)) + " (post " + std::to_string(post.number) +
           ')';
}

std::string answer_heading(const Answer& answer) {
    if (answer.source) {
        return "Linked answer" + byline(answer.post) + ", from " + answer.source->forum + ':' +
               std::to_string(answer.source->topic_id) + " \"" + title_or_placeholder(answer.source->title) + '"';
    }
    if (answer.kind == AnswerKind::likely) return "Likely answer" + byline(answer.post) + ", going by thanks and likes";
    return "Accepted answer" + byline(answer.post);
}

Tone tone_of(AnswerKind kind) {
    return kind == AnswerKind::accepted ? Tone::good : Tone::caution;
}

}  // namespace priorfix
