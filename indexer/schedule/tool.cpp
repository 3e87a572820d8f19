#include "indexer/schedule/tool.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

/// Unlike a pipe it never fills, so neither side waits for the other.
class ScratchFile {
public:
    explicit ScratchFile(std::string_view content = {}) {
        if (!file_ || !cli::write_all(descriptor(), content))
            throw Error(Fault::system, "cannot write a temporary file: " + cli::system_reason());
        lseek(descriptor(), 0, SEEK_SET);
    }

    [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

    [[nodiscard]] std::string content() const {
        std::string text(static_cast<std::size_t>(std::max<off_t>(lseek(descriptor(), 0, SEEK_END), 0)), '\0');
        if (pread(descriptor(), text.data(), text.size(), 0) != static_cast<ssize_t>(text.size())) {
            throw Error(Fault::system, "cannot read a temporary file: " + cli::system_reason());
        }
        return text;
    }

private:
    std::unique_ptr<FILE, int (*)(FILE*)> file_{std::tmpfile(), std::fclose};
};

}  // namespace

ToolResult run_tool(const std::vector<std::string>& command, std::string_view input) {
    const std::array<ScratchFile, 3> streams{ScratchFile(input), ScratchFile(), ScratchFile()};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (std::size_t i = 0; i < streams.size(); ++i)
        posix_spawn_file_actions_adddup2(&actions, streams.at(i).descriptor(), static_cast<int>(i));
    auto words = command;
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t child = 0;
    const int failure = posix_spawnp(&child, arguments.front(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) return {.errors = std::generic_category().message(failure)};

    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return {true, status == 0, streams[1].content(), streams[2].content()};
}

void require_tool(const std::vector<std::string>& command, std::string_view input) {
    const auto result = run_tool(command, input);
    if (!result.succeeded)
        throw Error(Fault::system, '`' + join(command, " ") + "` failed: " + std::string(trim(result.errors)));
}

}  // namespace priorfix
