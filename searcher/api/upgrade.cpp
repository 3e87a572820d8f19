#include "searcher/api/upgrade.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>

namespace priorfix::api {
namespace {

/// The one beside this program is of the same version, which the one on $PATH may not be.
std::string indexer_program() {
    std::error_code unknown;
    const auto beside = std::filesystem::read_symlink("/proc/self/exe", unknown).replace_filename("priorfix-index");
    return access(beside.c_str(), X_OK) == 0 ? beside.string() : "priorfix-index";
}

}  // namespace

std::vector<std::string> shards_to_upgrade(Index& index) {
    return index.read([](const Shards& shards) {
        std::vector<std::string> folders;
        for (const auto& shard : shards) {
            if (shard.is_of_earlier_version() && shard.is_ours_to_write()) folders.push_back(shard.location);
        }
        return folders;
    });
}

void upgrade_shard(const std::string& folder, std::chrono::seconds patience) {
    // Standard input and output are this program's: they may hold a paste, or a protocol.
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    // The server blocks the signals that stop it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    std::array<std::string, 4> words{indexer_program(), "upgrade", "--db=" + folder,
                                     "--wait=" + std::to_string(patience.count())};
    const std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
    pid_t child = 0;
    const int failure = posix_spawnp(&child, arguments.front(), &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    while (failure == 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void upgrade_outdated_shards(Index& index, std::chrono::seconds patience) {
    for (const auto& folder : shards_to_upgrade(index)) {
        index.refresh();
        upgrade_shard(folder, patience);
    }
}

}  // namespace priorfix::api
