#pragma once

#include <string>

#include "searcher/api/paste.hpp"

namespace priorfix::run {

/// Carries a command's output to one of our own descriptors, unchanged, and keeps the end of it.
///
/// If that descriptor is a terminal, the command gets a terminal too. Only its output goes there: its input and its
/// controlling terminal stay the real one, so prompts, Ctrl-C and Ctrl-Z need no help from us.
class Relay {
public:
    /// Throws Error.
    explicit Relay(int target);
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;
    ~Relay();

    /// What the command writes to.
    [[nodiscard]] int command_end() const { return command_end_; }
    void close_command_end();

    /// What to wait on; negative once the output has ended.
    [[nodiscard]] int source() const { return source_; }
    /// Passes on one read's worth.
    void pass_on();
    void copy_window_size() const;

    [[nodiscard]] int target() const { return target_; }
    /// Whether some could not be written, and not because the reader had left.
    [[nodiscard]] bool lost_output() const { return lost_output_; }
    [[nodiscard]] std::string kept_text() const { return kept_.text(); }

private:
    void open_terminal();

    int target_;
    int source_ = -1;
    int command_end_ = -1;
    bool lost_output_ = false;
    api::PasteBuffer kept_;
};

}  // namespace priorfix::run
