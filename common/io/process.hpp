#pragma once

#include <sys/types.h>

#include <csignal>
#include <optional>
#include <string>
#include <vector>

/// Starting other programs, without a shell.
namespace priorfix {

struct Redirection {
    int stream = 0;             ///< The child's, such as STDOUT_FILENO.
    std::optional<int> target;  ///< A descriptor of ours; without one, /dev/null.
};

/// Looks for the first word on $PATH. Without `blocked_signals`, the child blocks those that we do.
/// Negative, with errno set, if it cannot be started.
[[nodiscard]] pid_t spawn(std::vector<std::string> words, const std::vector<Redirection>& redirections,
                          const sigset_t* blocked_signals = nullptr);

/// Returns the status as `waitpid` gives it.
int wait_for_exit(pid_t child);

}  // namespace priorfix
