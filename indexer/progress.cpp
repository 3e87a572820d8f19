#include "indexer/progress.hpp"

#include <unistd.h>

#include <algorithm>

#include "common/cli/terminal.hpp"
#include "common/text/unicode.hpp"
#include "common/text/wrap.hpp"

namespace priorfix {

std::string spell_duration(double seconds) {
    const auto whole = static_cast<std::int64_t>(seconds);
    if (whole < 90) return std::to_string(whole) + " s";
    if (whole < 5400) return std::to_string((whole + 30) / 60) + " min";
    return std::to_string(whole / 3600) + " h " + std::to_string(whole % 3600 / 60) + " min";
}

Progress::Progress() : width_(cli::terminal_width(STDERR_FILENO)) {}

void Progress::start(std::string label, std::uint64_t total) {
    label_ = std::move(label);
    total_ = total;
    done_ = 0;
    started_ = Clock::now();
    draw();
}

void Progress::advance(std::uint64_t amount) {
    done_ += amount;
    if (width_ > 0 && Clock::now() - drawn_ > std::chrono::milliseconds(100)) draw();
}

void Progress::clear() {
    if (visible_) cli::write_all(STDERR_FILENO, "\r\x1b[K");
    visible_ = false;
}

void Progress::draw() {
    if (width_ == 0) return;
    constexpr std::size_t bar_width = 24;
    drawn_ = Clock::now();
    const double elapsed = std::chrono::duration<double>(drawn_ - started_).count();
    auto line = printable(label_) + "  ";
    if (total_ == 0) {
        line += spell_duration(elapsed);
    } else {
        const double share = std::min(1.0, static_cast<double>(done_) / static_cast<double>(total_));
        const auto filled = static_cast<std::size_t>(share * bar_width);
        line += '[' + std::string(filled, '#') + std::string(bar_width - filled, '-') + "] " +
                std::to_string(static_cast<int>(share * 100)) + '%';
        if (elapsed > 1 && share > 0) line += "  " + spell_duration(elapsed * (1 - share) / share) + " left";
    }
    cli::write_all(STDERR_FILENO, "\r" + fit(line, width_ - 1) + "\x1b[K");
    visible_ = true;
}

}  // namespace priorfix
