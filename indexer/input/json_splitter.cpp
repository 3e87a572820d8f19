#include "indexer/input/json_splitter.hpp"

#include <array>
#include <utility>

#include "common/limits.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

constexpr std::size_t stray_sample_bytes = 200;

}  // namespace

void JsonSplitter::feed(std::string_view bytes) {
    // A line at a time, so that a broken object can end where the next one starts.
    while (!bytes.empty()) {
        auto line = bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1);
        bytes.remove_prefix(line.size());
        const bool ends_line = line.back() == '\n';
        if (position_.column == 1 && line.front() == '{' && next_object_interrupts()) {
            if (piece_.kind == Piece::Kind::object) piece_.kind = Piece::Kind::unfinished;
            end_piece();
        }
        while (!line.empty()) {
            std::size_t used = 0;
            if (state_ == State::between) {
                used = read_between(line);
            } else {
                used = state_ == State::stray ? read_stray(line) : read_object(line);
            }
            line.remove_prefix(used);
            position_.column += used;
        }
        if (ends_line) position_ = {position_.line + 1, 1};
    }
}

void JsonSplitter::finish() {
    const bool inside_object = state_ != State::between && state_ != State::stray;
    if (state_ == State::stray || piece_.kind == Piece::Kind::too_large) {
        end_piece();
    } else if (inside_object || open_arrays_ > 0) {
        on_piece_({Piece::Kind::cut_short, position_, std::move(piece_.text)});
    }
}

bool JsonSplitter::next_object_interrupts() const {
    if (state_ == State::between) return false;
    if (state_ != State::object || !contains("[,:", last_token_)) return true;
    return one_to_a_line_ && !contains(trim_right(piece_.text), '\n');
}

/// Joined files keep their byte order marks, and a scraper leaves null for a topic that it could not fetch.
std::size_t JsonSplitter::read_filler(std::string_view bytes) {
    const std::array<std::string_view, 3> fillers{std::exchange(rest_of_filler_, {}), "\xEF\xBB\xBF",
                                                  open_arrays_ > 0 ? "null" : ""};
    for (const auto filler : fillers) {
        const auto start = bytes.substr(0, filler.size());
        if (start.empty() || !filler.starts_with(start)) continue;
        rest_of_filler_ = filler.substr(start.size());
        return start.size();
    }
    return 0;
}

std::size_t JsonSplitter::read_between(std::string_view bytes) {
    if (const auto size = read_filler(bytes); size > 0) return size;
    const char c = bytes.front();
    if (c == '[' && open_arrays_ < limits::json_depth) {
        ++open_arrays_;
    } else if (c == ']' && open_arrays_ > 0) {
        --open_arrays_;
    } else if (!is_space(c) && c != ',') {
        state_ = c == '{' ? State::object : State::stray;
        piece_ = {c == '{' ? Piece::Kind::object : Piece::Kind::stray_text, position_, {}};
        depth_ = 0;
        return 0;
    }
    return 1;
}

std::size_t JsonSplitter::read_stray(std::string_view bytes) {
    const auto body = trim(bytes);
    const bool array_starts =
        position_.column == 1 && (body == "[" || body.starts_with("[{")) && position_.line > piece_.position.line;
    if (array_starts) {
        end_piece();
        return 0;
    }
    piece_.text += bytes.substr(0, stray_sample_bytes - piece_.text.size());
    return bytes.size();
}

std::size_t JsonSplitter::read_object(std::string_view bytes) {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (state_ == State::string) {
            while (at < bytes.size() && bytes[at] != '"' && bytes[at] != '\\') ++at;
            if (at < bytes.size()) state_ = bytes[at] == '"' ? State::object : State::escape;
            continue;
        }
        const char c = bytes[at];
        if (state_ == State::escape || c == '"') state_ = State::string;
        if (!is_space(c)) last_token_ = c;
        if (state_ == State::string) continue;
        if (c == '{') ++depth_;
        if (c == '}' && --depth_ == 0) {
            keep(bytes.substr(0, at + 1));
            one_to_a_line_ = position_.line == piece_.position.line;
            end_piece();
            return at + 1;
        }
    }
    keep(bytes);
    return bytes.size();
}

void JsonSplitter::keep(std::string_view bytes) {
    if (piece_.kind == Piece::Kind::too_large) return;
    if (piece_.text.size() + bytes.size() > limits::topic_bytes) {
        piece_ = {Piece::Kind::too_large, piece_.position, {}};
    } else {
        piece_.text += bytes;
    }
}

void JsonSplitter::end_piece() {
    state_ = State::between;
    on_piece_(std::exchange(piece_, {}));
}

}  // namespace priorfix
