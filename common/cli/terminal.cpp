#include "common/cli/terminal.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix::cli {
namespace {

std::string& program_name() {
    static std::string name = "priorfix";
    return name;
}

}  // namespace

bool is_terminal(int descriptor) {
    return isatty(descriptor) == 1;
}

std::size_t terminal_width(int descriptor) {
    constexpr std::size_t usual_width = 80;
    winsize size{};
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return 0;
    return size.ws_col == 0 ? usual_width : size.ws_col;
}

bool write_all(int descriptor, std::string_view bytes) noexcept {
    while (!bytes.empty()) {
        const auto written = write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EAGAIN) {
            pollfd writable{descriptor, POLLOUT, 0};
            poll(&writable, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void print(std::string_view text) {
    if (write_all(STDOUT_FILENO, text)) return;
    if (errno == EPIPE) std::_Exit(0);
    throw Error(Fault::system, "cannot write the output: " + system_reason());
}

void warn(std::string_view message) noexcept {
    // A progress bar may be on the line.
    const auto* clear_line = is_terminal(STDERR_FILENO) ? "\r\x1b[K" : "";
    write_all(STDERR_FILENO, clear_line + program_name() + ": " + replace_all(printable(message), "\n", " ") + '\n');
}

void set_program_name(std::string name) {
    program_name() = std::move(name);
}

std::string system_reason() {
    auto reason = std::generic_category().message(errno);
    reason.front() = to_lower(reason.front());
    return reason;
}

}  // namespace priorfix::cli
