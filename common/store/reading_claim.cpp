#include "common/store/reading_claim.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <thread>

#include "common/stopwatch.hpp"

namespace priorfix {
namespace {

int open_folder(const std::string& location) {
    return open(location.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

}  // namespace

ReadingClaim::ReadingClaim(const std::string& location) : folder_(open_folder(location)) {
    if (folder_ >= 0) flock(folder_, LOCK_SH);
}

ReadingClaim::~ReadingClaim() {
    if (folder_ >= 0) close(folder_);
}

void wait_for_reading_claims(const std::string& location) {
    constexpr double patience_milliseconds = 30'000;
    const int folder = open_folder(location);
    if (folder < 0) return;
    const Stopwatch waited;
    while (flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           waited.milliseconds() < patience_milliseconds) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    close(folder);
}

}  // namespace priorfix
