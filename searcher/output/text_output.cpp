#include "searcher/output/text_output.hpp"

#include <algorithm>

#include "common/text/strings.hpp"
#include "common/text/wrap.hpp"
#include "searcher/output/difference.hpp"
#include "searcher/output/folded_post.hpp"
#include "searcher/output/post_text.hpp"
#include "searcher/output/result_text.hpp"

namespace priorfix::output {
namespace {

// With these, the best answer starts within a screen of 24 lines.
constexpr std::size_t headline_lines = 3;
constexpr std::size_t their_error_lines = 2;

std::string spell_frame(const Frame& frame) {
    if (frame.function.empty() || frame.file.empty()) return frame.function + frame.file;
    return frame.function + " (" + frame.file + ')';
}

std::string error_heading(const ParsedError& error, const Style& style) {
    const auto headline = error.headline().empty() ? "A stack trace without its message" : error.headline();
    auto text = wrap(style.paint_line(Tone::bad, headline, 2, headline_lines), style.width, "", "  ");
    if (!error.detail.empty()) text += wrap(style.paint_line(Tone::plain, error.detail, 2, 2), style.width, "  ", "  ");
    return text;
}

std::string understood_error(const results::MatchReply& reply, const Style& style) {
    if (!reply.error && reply.kind != understanding::TextKind::error) return "";
    if (!reply.error)
        return style.paint(Tone::faint, "No error was recognised, so the paste is matched as plain text.") + "\n\n";
    auto text = error_heading(*reply.error, style);
    if (!reply.error->frames.empty())
        text += "  " + style.paint_line(Tone::faint, "in " + spell_frame(reply.error->frames.front()), 2) + '\n';
    return text + '\n';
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

std::string answer_in_full(const results::Answer& answer, const std::string& remark, const results::Result& result,
                           const Style& style) {
    const auto indented = [&](const std::string& line) { return wrap(line, style.width, "   ", "   "); };
    const auto [blocks, is_shortened] = fold_post(answer.post.blocks);
    auto text = '\n' + indented(style.paint(tone_of(answer.kind),
                                            answer_heading(answer) + remark + (blocks.empty() ? '.' : ':')));
    if (!blocks.empty()) text += '\n' + render_blocks(blocks, answer.forum_url, style, "   ");
    if (const auto credit = attribution(answer.post, answer.forum_url); !credit.empty())
        text += '\n' + indented(style.paint(Tone::faint, credit));
    if (answer.is_excerpt && !answer.post.url.empty())
        text += '\n' + indented("Read it at " + style.paint(Tone::link, answer.post.url));
    if (!is_shortened) return text;
    const auto name =
        answer.source ? answer.source->forum + ':' + std::to_string(answer.source->topic_id) : result.name();
    return text + '\n' + indented(style.paint(Tone::faint, "Shortened; read all with `priorfix show " + name + "`."));
}

std::string answers_in_full(const results::Result& result, const Style& style) {
    std::string text;
    if (const auto& answer = result.answer) {
        const bool precedes_error = !answer->source && answer->post.number < result.matched.post;
        text += answer_in_full(*answer, precedes_error ? ", written before this error came up" : "", result, style);
    }
    if (result.linked_answer) text += answer_in_full(*result.linked_answer, "", result, style);
    if (!text.empty() || result.replies == 0) return text;
    return wrap(style.paint(Tone::plain, "No reply offers a fix; read all with `priorfix show " + result.name() + "`."),
                style.width, "   ", "   ");
}

std::string result_in_full(const results::Result& result, std::size_t rank, const results::MatchReply& reply,
                           const Style& style) {
    const auto margin = margin_for(rank);
    const auto faint = [&](const std::string& line, std::size_t lines) {
        return wrap(style.paint_line(Tone::faint, line, margin.size(), lines), style.width, margin, margin);
    };
    const auto& matched = result.matched;
    auto text = wrap(style.paint_line(Tone::strong, title_or_placeholder(result.title), margin.size(), 2), style.width,
                     std::to_string(rank) + ". ", margin);
    text += wrap(facts_line(result, style, reply.error.has_value()), style.width, margin, margin);
    if (!matched.url.empty())
        text += margin + style.paint(Tone::link, matched.post > 1 ? matched.url : result.url) + '\n';
    text += faint((matched.post > 1 ? "Post " + std::to_string(matched.post) + " has: "
                   : reply.error    ? "It has: "
                                    : "") +
                      matched.text,
                  their_error_lines);
    if (result.confidence == results::Confidence::similar && reply.error) {
        const auto difference = spell_difference(reply.error->headline(), matched.text);
        if (!difference.empty())
            text += wrap(style.paint(Tone::caution, "Differs: " + difference), style.width, margin, margin);
    }
    if (!result.closed_by.empty()) text += margin + "Closed by " + style.paint(Tone::link, result.closed_by) + '\n';
    if (!result.versions.empty()) text += faint("Versions: " + spell_versions(result.versions, reply.versions), 1);
    return text + explanation_table(result.explanation, style) + explanation_table(result.verdict_explanation, style) +
           answers_in_full(result, style);
}

std::string result_in_a_line(const results::Result& result, const Style& style) {
    const auto name = "  " + result.name() + "  ";
    return style.paint(Tone::faint, name) +
           style.paint_line(Tone::plain, title_or_placeholder(result.title), name.size()) + '\n';
}

std::string other_error_section(const results::OtherError& other, const Style& style) {
    const std::string label = other.error.role == ErrorRole::warning ? "Also a warning: " : "Also in the paste: ";
    const auto headline = other.error.headline().empty() ? other.error.signature : other.error.headline();
    auto text = '\n' + wrap(label + style.paint_line(Tone::caution, headline, label.size(), 2), style.width, "", "  ");
    if (other.results.empty() || other.results.front().confidence == results::Confidence::weak)
        return text + style.paint(Tone::faint, "  No known match.") + '\n';
    return text + result_in_brief(other.results.front(), 1, true, style);
}

}  // namespace

std::string to_text(const results::MatchReply& reply, const Style& style) {
    auto text = understood_error(reply, style);
    if (const auto note = verdict_note(reply); !note.empty())
        text += wrap(style.paint(reply.has_known_match() ? Tone::caution : Tone::plain, note), style.width, "", "");
    const auto opened = opened_result(reply.results);
    for (std::size_t i = 0; i < reply.results.size(); ++i) {
        const auto& result = reply.results[i];
        if (i > 0 || !reply.has_known_match()) text += '\n';
        const bool in_full = i == opened && result.confidence != results::Confidence::weak;
        text += in_full ? result_in_full(result, i + 1, reply, style)
                        : result_in_brief(result, i + 1, reply.error.has_value(), style);
    }
    if (!reply.nearest.empty()) text += "\nThe nearest threads:\n";
    for (const auto& result : reply.nearest) text += result_in_a_line(result, style);
    for (const auto& other : reply.other_errors) text += other_error_section(other, style);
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

}  // namespace priorfix::output
