#include "common/io/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace priorfix {

pid_t spawn(std::vector<std::string> words, const std::vector<Redirection>& redirections,
            const sigset_t* blocked_signals) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const auto& [stream, target] : redirections) {
        if (target) {
            posix_spawn_file_actions_adddup2(&actions, *target, stream);
        } else {
            posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
        }
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (blocked_signals != nullptr) {
        posix_spawnattr_setsigmask(&attributes, blocked_signals);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    }
    pid_t child = 0;
    const int failure = posix_spawnp(&child, arguments.front(), &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    return failure == 0 ? child : -1;
}

int wait_for_exit(pid_t child) {
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

}  // namespace priorfix
