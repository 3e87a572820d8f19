#include "searcher/output/text_output.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>

#include "common/text/strings.hpp"
#include "common/text/wrap.hpp"
#include "searcher/output/post_text.hpp"
#include "searcher/output/result_text.hpp"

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

/// "torch 1.4, python 3.6 (yours: 3.11)".
std::string spell_versions(const std::vector<Version>& theirs, const std::vector<Version>& ours) {
    std::vector<std::string> parts;
    for (const auto& version : theirs) {
        parts.push_back(version.name + ' ' + version.number);
        const auto own = std::ranges::find(ours, version.name, &Version::name);
        if (own != ours.end())
            parts.back() += own->number == version.number ? " (as yours)" : " (yours: " + own->number + ')';
    }
    return join(parts, ", ");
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

std::string post_under(const std::string& heading, Tone tone, const ShownPost& post, std::string_view forum_url,
                       const Style& style) {
    return '\n' + wrap(style.paint(tone, heading + ':'), style.width, "   ", "   ") + '\n' +
           render_blocks(post.blocks, forum_url, style, "   ");
}

std::string answer_in_full(const Answer& answer, const Style& style) {
    return post_under(answer_heading(answer), tone_of(answer.kind), answer.post, answer.forum_url, style);
}

std::string result_in_full(const Result& result, const MatchReply& reply, const Style& style) {
    const auto indented = [&](const std::string& line) { return wrap(line, style.width, "   ", "   "); };
    const auto& [post, error_text, url, later_answer] = result.matched;
    auto text = wrap(style.paint(Tone::strong, title_or_placeholder(result.title)), style.width, "1. ", "   ");
    text += indented(facts_line(result, style));
    if (!url.empty()) text += indented(style.paint(Tone::link, url));
    text += indented(
        style.paint(Tone::faint, (post > 1 ? "Post " + std::to_string(post) + " has: " : "It has: ") + error_text));
    if (!result.versions.empty())
        text += indented(style.paint(Tone::faint, "Versions: " + spell_versions(result.versions, reply.versions)));
    text += explanation_table(result, style);

    const auto& answer = result.answer;
    if (later_answer && (!answer || answer->source || answer->post.number != later_answer->number)) {
        text += post_under("Reply to post " + std::to_string(post) + byline(*later_answer), Tone::caution,
                           *later_answer, result.forum_url, style);
    }
    if (answer) return text + answer_in_full(*answer, style);
    if (later_answer || result.replies == 0) return text;
    return text + indented("No reply stands out as the answer; read all with `priorfix show " +
                           style.paint(Tone::plain, result.name()) + "`.");
}

std::string result_in_brief(const Result& result, std::size_t rank, const Style& style) {
    const auto margin = margin_for(rank);
    const auto place = result.matched.post > 1 ? "Post " + std::to_string(result.matched.post) + ": " : "";

    return result_heading(result, rank, style) + margin +
           style.paint_line(Tone::faint, place + result.matched.text, margin.size()) + '\n' +
           explanation_table(result, style);
}

}  // namespace

std::string to_text(const MatchReply& reply, const Style& style) {
    auto text = understood_error(reply, style) + '\n';
    if (!reply.has_known_match()) {
        const auto* advice =
            reply.results.empty() ? "--all shows the nearest threads." : "These are only the nearest threads.";
        text += wrap(std::string("No known match: no indexed thread has this error. ") + advice, style.width, "", "");
    }
    // The best thread may have no answer, and the user came for one.
    bool answer_shown = false;
    for (std::size_t i = 0; i < reply.results.size(); ++i) {
        const auto& result = reply.results[i];
        if (i > 0 || !reply.has_known_match()) text += '\n';
        const bool in_full = i == 0 && result.confidence != Confidence::weak;
        text += in_full ? result_in_full(result, reply, style) : result_in_brief(result, i + 1, style);
        if (!in_full && !answer_shown && result.answer && result.confidence == Confidence::same) {
            text += answer_in_full(*result.answer, style);
            answer_shown = true;
        }
        answer_shown = answer_shown || (in_full && (result.answer || result.matched.reply));
    }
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
