#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace priorfix {

struct Position {
    std::size_t line = 1;
    std::size_t column = 1;  ///< In bytes.
};

struct Piece {
    enum class Kind {
        object,      ///< Its braces balance; it may still be broken inside.
        stray_text,  ///< `text` is its start. A run of such lines is one piece.
        unfinished,  ///< The next object began before this one ended.
        cut_short,   ///< The input ended at `position`, inside an object or an array.
        too_large,
    };
    Kind kind = Kind::object;
    Position position;
    std::string text;
};

/// Cuts a stream into its top-level objects, whether they stand in an array, one to a line or one after another.
/// Only one is held at a time, and a broken one does not take the rest with it.
class JsonSplitter {
public:
    explicit JsonSplitter(std::function<void(Piece)> on_piece) : on_piece_(std::move(on_piece)) {}

    void feed(std::string_view bytes);
    void finish();
    [[nodiscard]] Position position() const { return position_; }

private:
    enum class State { between, object, string, escape, stray };

    std::size_t read_between(std::string_view bytes);
    std::size_t read_filler(std::string_view bytes);
    std::size_t read_stray(std::string_view bytes);
    std::size_t read_object(std::string_view bytes);
    [[nodiscard]] bool next_object_interrupts() const;
    void keep(std::string_view bytes);
    void end_piece();

    std::function<void(Piece)> on_piece_;
    State state_ = State::between;
    Piece piece_;
    Position position_;
    std::size_t depth_ = 0;
    std::size_t open_arrays_ = 0;
    std::string_view rest_of_filler_;  ///< Of one that the last chunk ended in.
    char last_token_ = 0;
    bool one_to_a_line_ = false;
};

}  // namespace priorfix
