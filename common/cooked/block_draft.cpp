#include "common/cooked/block_draft.hpp"

#include <algorithm>
#include <utility>

#include "common/text/strings.hpp"

namespace priorfix {
namespace {

/// Cells further right are not merged, which bounds the empty cells that a post can make.
constexpr std::size_t max_merged_columns = 16;

bool is_eaten_dunder(std::string_view preceding, std::string_view bold) {
    return ends_with_any(preceding, {".", "/", "\\", " in ", "def ", "super()", "'", "‘", "“", "if "}) &&
           is_one_of(bold,
                     {"init", "call",  "main", "name", "getitem", "setitem", "getattr", "setattr", "len",  "iter",
                      "next", "enter", "exit", "new",  "del",     "array",   "dict",    "version", "file", "class"});
}

}  // namespace

void BlockDraft::add_verbatim(std::string_view text, bool struck) {
    auto& own = block_.text;
    if (own.empty()) text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
    const auto start = own.size();
    own += text;
    if (!struck || trim(text).empty()) return;
    // Markdown's `~~` must touch the words, so a range has no space at its ends.
    const TextRange range{start + indent_of(text), start + trim_right(text).size()};
    auto& ranges = block_.struck;
    const bool continues = !ranges.empty() && ranges.back().end >= floor() &&
                           own.find_first_not_of(" \t\r\n", ranges.back().end) >= range.begin;
    if (continues) {
        ranges.back().end = range.end;
    } else {
        ranges.push_back(range);
    }
}

void BlockDraft::add_prose(std::string_view text, bool struck) {
    const bool follows_medium = !block_.spans.empty() && block_.spans.back().begin == floor();
    while (!(text = at_start() && !follows_medium ? trim_left(text) : text).empty()) {
        const auto line = before(before(text, "\n"), "\r");
        add_verbatim(line, struck);
        if (line.size() < text.size() && !block_.text.ends_with('\n')) block_.text += '\n';
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
}

void BlockDraft::add_medium(Span medium) {
    if (span_) {
        medium_in_span_ = std::move(medium);
        return;
    }
    medium.begin = medium.end = block_.text.size();
    block_.spans.push_back(std::move(medium));
}

void BlockDraft::start_span(Span::Kind kind, std::string_view url) {
    span_ = Span{kind, block_.text.size(), 0, std::string(url)};
}

void BlockDraft::end_span() {
    auto span = std::exchange(span_, std::nullopt);
    auto medium = std::exchange(medium_in_span_, std::nullopt);
    if (!span) return;
    if (!trim(std::string_view(block_.text).substr(span->begin)).empty()) {
        span->end = block_.text.size();
        block_.spans.push_back(std::move(*span));
    } else if (medium) {
        block_.text.resize(span->begin);
        if (!span->url.empty() && medium->kind != Span::Kind::emoji) medium->url = span->url;
        add_medium(std::move(*medium));
    }
}

void BlockDraft::restore_dunder(std::size_t start) {
    const std::string_view text = block_.text;
    const bool is_marked = span_ || (!block_.spans.empty() && block_.spans.back().end > start) ||
                           (!block_.struck.empty() && block_.struck.back().end > start);
    if (is_marked || start < floor() || start > text.size()) return;
    if (is_eaten_dunder(text.substr(0, start), text.substr(start))) block_.text.insert(start, "__").append("__");
}

void BlockDraft::start_cell(bool is_header, std::size_t columns, std::size_t rows) {
    block_.kind = Block::Kind::table;
    end_cell();
    add_cell();
    const auto column = [&] { return block_.rows.back().size() - 1; };
    covered_until_.resize(max_merged_columns);
    while (column() < max_merged_columns && covered_until_[column()] >= block_.rows.size()) add_cell();
    for (auto covered = column(); covered < std::min(column() + columns, max_merged_columns); ++covered) {
        covered_until_[covered] = block_.rows.size() + rows - 1;
        merged_columns_ = covered - column();
    }
    if (block_.rows.size() == 1) block_.has_header = is_header;
}

void BlockDraft::end_cell() {
    if (block_.rows.empty()) return;
    end_span();
    trim_end();
    block_.rows.back().back().end = block_.text.size();
    const bool was_open = std::exchange(row_is_open_, true);
    for (; merged_columns_ > 0; --merged_columns_) add_cell();
    row_is_open_ = was_open;
}

void BlockDraft::add_cell() {
    if (!block_.rows.empty()) block_.text += row_is_open_ ? " | " : "\n";
    if (!std::exchange(row_is_open_, true)) block_.rows.emplace_back();
    block_.rows.back().push_back({block_.text.size(), block_.text.size()});
}

void BlockDraft::trim_end() {
    // The space before a closing emoji or picture is not at the end.
    const bool ends_in_medium = !block_.spans.empty() && block_.spans.back().begin == block_.spans.back().end;
    const auto kept = std::max(floor(), ends_in_medium ? block_.spans.back().end : 0);
    const auto size = kept + trim_right(std::string_view(block_.text).substr(kept)).size();
    block_.text.resize(size);
    if (span_) span_->begin = std::min(span_->begin, size);
    for (auto span = block_.spans.rbegin(); span != block_.spans.rend() && span->end > size; ++span) {
        span->begin = std::min(span->begin, size);
        span->end = size;
    }
}

std::optional<Block> BlockDraft::finish() {
    if (block_.kind == Block::Kind::prose && block_.text.empty() && block_.spans.empty() && !span_) return std::nullopt;
    end_cell();
    end_span();
    trim_end();
    auto block = std::exchange(*this, {}).block_;
    // A table of one column only lays text out, as mail programs do.
    if (!block.rows.empty() && std::ranges::all_of(block.rows, [](const auto& row) { return row.size() == 1; })) {
        block.kind = Block::Kind::prose;
        block.rows.clear();
    }
    const bool is_blank = block.text.find_first_not_of(block.kind == Block::Kind::table ? " |\n" : "\n") == npos;
    return is_blank && block.spans.empty() ? std::nullopt : std::optional(std::move(block));
}

}  // namespace priorfix
