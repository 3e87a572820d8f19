#include "searcher/output/thread_text.hpp"

#include <optional>

#include <cmath>
#include "common/text/strings.hpp"
#include "common/text/wrap.hpp"
#include "searcher/output/post_text.hpp"
#include "searcher/output/result_text.hpp"

namespace priorfix::output {
namespace {

std::string thread_heading(const api::WholeThread& thread, const Style& style) {
    const auto& head = thread.head;
    std::vector<std::string> lines{style.paint(Tone::strong, title_or_placeholder(head.title)),
                                   facts_line(head, style)};
    std::vector<std::string> labels;
    if (!thread.category.empty()) labels.push_back("Category: " + thread.category);
    if (!thread.tags.empty()) labels.push_back("Tags: " + join(thread.tags, ", "));
    if (!labels.empty()) lines.push_back(style.paint(Tone::faint, squeeze_spaces(join(labels, " · "))));
    if (!head.url.empty()) lines.push_back(style.paint(Tone::link, head.url));
    if (!head.closed_by.empty()) lines.push_back("Closed by " + style.paint(Tone::link, head.closed_by));
    if (head.answer) lines.push_back(style.paint(tone_of(head.answer->kind), answer_heading(*head.answer)));
    return wrap(join(lines, "\n"), style.width, "", "");
}

std::string post_heading(const api::ThreadPost& entry, const results::Result& head, const Style& style) {
    const auto& post = entry.post;
    const auto& answer = head.answer;
    std::vector<std::string> facts{style.paint(
        Tone::strong,
        "Post " + std::to_string(post.number) + (post.author.empty() ? "" : " by " + squeeze_spaces(post.author)))};
    if (entry.accepted) facts.push_back(style.paint(Tone::good, "✓ Accepted answer"));
    if (answer && !entry.accepted && !answer->source && answer->post.number == post.number)
        facts.push_back(style.paint(Tone::caution, kind_label(*answer)));
    if (post.created_at != 0) facts.push_back(format_timestamp(post.created_at, Precision::day));
    if (entry.reply_to != 0) facts.push_back("to post " + std::to_string(entry.reply_to));
    if (entry.likes > 0) facts.push_back(counted(static_cast<std::uint64_t>(entry.likes), "like"));
    if (!post.license.empty()) facts.push_back(style.paint(Tone::faint, attribution(post, head.forum_url)));
    if (entry.answer_probability)
        facts.push_back(std::to_string(std::lround(*entry.answer_probability * 100)) + "% likely to be the fix");
    return wrap(join(facts, style.paint(Tone::faint, " · ")), style.width, "── ", "   ");
}

}  // namespace

std::string to_text(const api::WholeThread& thread, const Style& style) {
    const auto& answer = thread.head.answer;
    auto text = thread_heading(thread, style);
    for (const auto& entry : thread.posts) {
        text += '\n' + post_heading(entry, thread.head, style) + explanation_table(entry.explanation, style) + '\n' +
                render_blocks(entry.post.blocks, thread.head.forum_url, style, "   ");
    }
    for (const auto& other : {answer, thread.head.linked_answer}) {
        if (!other || (!other->source && !other->is_excerpt)) continue;
        text += '\n' + wrap(style.paint(tone_of(other->kind), answer_heading(*other)), style.width, "── ", "   ") +
                '\n' + render_blocks(other->post.blocks, other->forum_url, style, "   ");
    }
    if (thread.posts_not_held == 0) return text;
    return text + '\n' +
           wrap(style.paint(Tone::caution,
                            "The index lacks " + counted(thread.posts_not_held, "post") + " of this thread."),
                style.width, "", "");
}

}  // namespace priorfix::output
