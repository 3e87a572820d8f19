#include "searcher/api/upgrade.hpp"

#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "common/io/process.hpp"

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
    // The server blocks the signals that stop it.
    sigset_t none;
    sigemptyset(&none);
    // Standard input and output are this program's: they may hold a paste, or a protocol.
    const pid_t child =
        spawn({indexer_program(), "upgrade", "--db=" + folder, "--wait=" + std::to_string(patience.count())},
              {{STDIN_FILENO, std::nullopt}, {STDOUT_FILENO, std::nullopt}}, &none);
    if (child >= 0) wait_for_exit(child);
}

void upgrade_outdated_shards(Index& index, std::chrono::seconds patience) {
    for (const auto& folder : shards_to_upgrade(index)) {
        index.refresh();
        upgrade_shard(folder, patience);
    }
}

}  // namespace priorfix::api
