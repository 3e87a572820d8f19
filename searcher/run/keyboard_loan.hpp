#pragma once

#include <termios.h>

#include <optional>

namespace priorfix::run {

/// Pagers and full-screen programs set their mode, and less even reads its keys, on the terminal that they write to.
/// While a command has that stand-in out of line mode, the real terminal follows, and keys that nobody reads go there.
class KeyboardLoan {
public:
    KeyboardLoan(int real, int stand_in) : real_(real), stand_in_(stand_in) {}
    KeyboardLoan(const KeyboardLoan&) = delete;
    KeyboardLoan& operator=(const KeyboardLoan&) = delete;
    ~KeyboardLoan() { take_back(); }

    /// Starts or ends the loan as the stand-in's mode asks, and passes on waiting keys.
    void attend();
    /// What to wait on for keys; negative unless the keyboard is lent.
    [[nodiscard]] int keys() const { return original_ ? real_ : -1; }

private:
    void follow_mode();
    [[nodiscard]] bool keys_are_waiting() const;
    void take_back();
    [[nodiscard]] bool in_foreground() const;

    int real_;
    int stand_in_;
    std::optional<termios> original_;
};

}  // namespace priorfix::run
