#pragma once

#include <sys/types.h>

#include <csignal>
#include <utility>
#include <vector>

namespace priorfix::run {

/// While it lives, signals that are meant for the command go on to it. There can be only one.
class SignalForwarding {
public:
    /// Holds signals back until `start`. Throws Error.
    SignalForwarding();
    SignalForwarding(const SignalForwarding&) = delete;
    SignalForwarding& operator=(const SignalForwarding&) = delete;
    ~SignalForwarding();

    /// The signal mask from before, which the command should start with.
    [[nodiscard]] const sigset_t& original_mask() const { return original_mask_; }
    void start(pid_t command);

    /// Becomes readable when the command or the window's size changes.
    [[nodiscard]] static int wake_descriptor();
    /// Clears that, and returns whether the window's size was among the changes.
    static bool take_resize();

    /// Whether somebody asked the command to stop.
    [[nodiscard]] static bool stop_was_requested();
    /// Whether that was Ctrl-C.
    [[nodiscard]] static bool interrupted_at_terminal();

private:
    sigset_t original_mask_{};
    std::vector<std::pair<int, struct sigaction>> replaced_;
};

}  // namespace priorfix::run
