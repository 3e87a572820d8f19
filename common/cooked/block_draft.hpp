#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "common/cooked/blocks.hpp"

namespace priorfix {

/// A block while it is written. It keeps spans, struck ranges and cells in step with the text.
class BlockDraft {
public:
    [[nodiscard]] const std::string& text() const { return block_.text; }
    [[nodiscard]] bool in_span() const { return span_.has_value(); }
    /// Nothing is written yet in the block, or in its current cell.
    [[nodiscard]] bool at_start() const { return block_.text.size() == floor(); }

    void make_code() { block_.kind = Block::Kind::code; }
    void set_language(std::string_view language) { block_.language = language; }

    /// `text` as it is.
    void add_verbatim(std::string_view text, bool struck = false);
    /// Without leading space and blank lines. Other spaces stay, since an unfenced paste may have its indentation.
    void add_prose(std::string_view text, bool struck = false);
    /// A link that holds only this takes its place and gives it its address.
    void add_medium(Span medium);

    /// REQUIRES: no span is open.
    void start_span(Span::Kind kind, std::string_view url);
    void end_span();

    /// Markdown turns an unfenced `__init__` into bold `init`. This undoes that for the bold text from `start` on.
    void restore_dunder(std::size_t start);

    [[nodiscard]] bool is_table() const { return block_.kind == Block::Kind::table; }
    void end_row() { row_is_open_ = false; }
    /// Makes the block a table. The other places that a merged cell covers become empty cells.
    void start_cell(bool is_header, std::size_t columns, std::size_t rows);

    void trim_end();
    /// None if it shows nothing.
    [[nodiscard]] std::optional<Block> finish();

private:
    [[nodiscard]] std::size_t floor() const { return block_.rows.empty() ? 0 : block_.rows.back().back().begin; }
    void end_cell();
    void add_cell();

    Block block_;
    std::optional<Span> span_;
    std::optional<Span> medium_in_span_;
    bool row_is_open_ = false;
    std::size_t merged_columns_ = 0;          ///< That the current cell covers beside its own.
    std::vector<std::size_t> covered_until_;  ///< For each column, the last row that a cell from above covers.
};

}  // namespace priorfix
