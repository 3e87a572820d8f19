#include "indexer/writing/full_disk_guard.hpp"

#include <cerrno>
#include <cstdlib>
#include <exception>
#include <mutex>

#include "common/cli/command.hpp"
#include "common/cli/terminal.hpp"

namespace priorfix {
namespace {

struct Guarding {
    std::function<void()> clear_up;
    std::terminate_handler usual_handler = nullptr;
    std::mutex ending;
};

Guarding& guarding() {
    static Guarding state;
    return state;
}

[[noreturn]] void end_for_lack_of_room() {
    const auto message = cli::no_room_message(std::generic_category().message(errno));
    guarding().ending.lock();  // Several jobs may get here.
    if (message.empty()) {
        guarding().usual_handler();
        std::abort();
    }
    guarding().clear_up();
    cli::warn(message);
    std::_Exit(cli::exit_trouble);
}

}  // namespace

FullDiskGuard::FullDiskGuard(std::function<void()> clear_up) {
    guarding().clear_up = std::move(clear_up);
    guarding().usual_handler = std::set_terminate(end_for_lack_of_room);
}

FullDiskGuard::~FullDiskGuard() {
    std::set_terminate(guarding().usual_handler);
}

}  // namespace priorfix
