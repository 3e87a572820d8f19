#include "searcher/output/text_output.hpp"

#include <array>
#include <cstdio>

#include "common/text/strings.hpp"
#include "common/text/wrap.hpp"
#include "searcher/output/post_text.hpp"

namespace priorfix {
namespace {

constexpr std::size_t max_headline_bytes = 400;

std::string spell_frame(const Frame& frame) {
    if (frame.function.empty() || frame.file.empty()) return frame.function + frame.file;
    return frame.function + " (" + frame.file + ')';
}

std::string error_heading(const ParsedError& error, const Style& style) {
    const auto headline = error.headline().empty() ? "A stack trace without its message"
                                                   : abbreviate(error.headline(), max_headline_bytes);
    auto text = wrap(style.paint(Tone::bad, headline), style.width, "", "  ");
    if (!error.detail.empty()) text += wrap(style.paint(Tone::plain, error.detail), style.width, "  ", "  ");
    return text;
}

std::string understood_error(const MatchReply& reply, const Style& style) {
    if (!reply.error)
        return style.paint(Tone::faint, "No error was recognised, so the paste is matched as plain text.") + '\n';
    auto text = error_heading(*reply.error, style);
    if (!reply.error->frames.empty())
        text += "  " + style.paint_line(Tone::faint, "in " + spell_frame(reply.error->frames.front()), 2) + '\n';
    return text;
}

std::string facts_line(const Result& result, const Style& style) {
    std::vector<std::string> facts{style.paint(Tone::plain, result.name())};
    if (result.confidence) {
        constexpr std::array<std::string_view, 3> labels{"same error", "similar error", "weak match"};
        constexpr std::array tones{Tone::good, Tone::caution, Tone::faint};
        const auto at = static_cast<std::size_t>(*result.confidence);
        facts.push_back(style.paint(tones.at(at), labels.at(at)));
    }
    facts.push_back(result.solved ? style.paint(Tone::good, "solved")
                                  : style.paint(Tone::faint, result.replies == 0 ? "no replies" : "unsolved"));
    if (result.created_at != 0) facts.push_back(format_timestamp(result.created_at, Precision::day));
    return join(facts, style.paint(Tone::faint, " · "));
}

std::string title_of(const Result& result) {
    return result.title.empty() ? "(untitled)" : squeeze_spaces(result.title);
}

std::string explanation_table(const Result& result, const Style& style) {
    auto parts = result.explanation;
    std::ranges::stable_sort(parts, std::greater(), [](const Contribution& part) { return part.value * part.weight; });
    std::string table;
    for (const auto& part : parts) {
        if (part.value == 0) continue;
        std::array<char, 48> figures{};
        std::snprintf(figures.data(), figures.size(), "%+6.2f = %4.2f x %5.2f  ", part.value * part.weight, part.value,
                      part.weight);
        table += "   " + style.paint(Tone::faint, figures.data() + std::string(part.meaning)) + '\n';
    }
    return table;
}

std::string answer_heading(const Answer& answer) {
    std::string heading = "Accepted answer";
    if (!answer.post.author.empty()) heading += " by " + answer.post.author;
    return heading + " (post " + std::to_string(answer.post.number) + ')';
}

std::string result_in_full(const Result& result, const Style& style) {
    auto text = wrap(style.paint(Tone::strong, title_of(result)), style.width, "1. ", "   ");
    text += wrap(facts_line(result, style), style.width, "   ", "   ");
    if (!result.url.empty()) text += "   " + style.paint(Tone::link, result.url) + '\n';
    const auto place = result.matched.post > 1 ? "Post " + std::to_string(result.matched.post) + " has: " : "It has: ";
    text += wrap(style.paint(Tone::faint, place + result.matched.text), style.width, "   ", "   ");
    text += explanation_table(result, style);
    if (!result.answer) return text;
    text +=
        '\n' + wrap(style.paint(Tone::good, answer_heading(*result.answer) + ':'), style.width, "   ", "   ") + '\n';
    return text + render_blocks(result.answer->post.blocks, result.forum_url, style, "   ");
}

std::string result_in_brief(const Result& result, std::size_t rank, const Style& style) {
    const auto number = std::to_string(rank) + ". ";
    const std::string margin(number.size(), ' ');
    auto text = number + style.paint_line(Tone::strong, title_of(result), margin.size()) + '\n';
    text += wrap(facts_line(result, style), style.width, margin, margin);
    text += margin +
            style.paint_line(Tone::faint, result.confidence ? result.matched.text : result.snippet, margin.size()) +
            '\n';
    return text + explanation_table(result, style);
}

}  // namespace

std::string to_text(const MatchReply& reply, const Style& style) {
    auto text = understood_error(reply, style) + '\n';
    if (reply.results.empty()) return text + "No known match in the indexed threads.\n";
    text += result_in_full(reply.results.front(), style);
    for (std::size_t i = 1; i < reply.results.size(); ++i)
        text += '\n' + result_in_brief(reply.results[i], i + 1, style);
    return text;
}

std::string to_text(const SearchReply& reply, const Style& style) {
    std::string text;
    for (std::size_t i = 0; i < reply.results.size(); ++i)
        text += (i > 0 ? "\n" : "") + result_in_brief(reply.results[i], i + 1, style);
    return text;
}

std::string to_text(const std::vector<ParsedError>& errors, const Style& style) {
    constexpr std::size_t listed_frames = 8;
    std::string text;
    for (const auto& error : errors) {
        if (!text.empty()) text += '\n';
        text += error_heading(error, style);
        text += "  language:  " + std::string(error.language) + '\n';
        text += wrap(style.paint(Tone::plain, error.signature), style.width, "  signature: ", "             ");
        for (std::size_t i = 0; i < std::min(error.frames.size(), listed_frames); ++i) {
            text += (i == 0 ? "  frames:    " : "             ") +
                    style.paint(Tone::plain, spell_frame(error.frames[i])) + '\n';
        }
        if (error.frames.size() > listed_frames)
            text += "             and " + std::to_string(error.frames.size() - listed_frames) + " more\n";
    }
    return text;
}

}  // namespace priorfix
