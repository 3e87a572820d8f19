#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace priorfix {

/// "40 s", "12 min" or "15 h 20 min".
[[nodiscard]] std::string spell_duration(double seconds);

/// A bar with the time left, on standard error if that is a terminal.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    /// A `total` of 0 is unknown.
    void start(std::string label, std::uint64_t total);
    void advance(std::uint64_t amount);
    /// For work whose size only becomes clear on the way.
    void set_total(std::uint64_t total) { total_ = total; }
    void clear();

private:
    using Clock = std::chrono::steady_clock;
    void draw();

    std::size_t width_;
    std::string label_;
    std::uint64_t total_ = 0;
    std::uint64_t done_ = 0;
    Clock::time_point started_;
    Clock::time_point drawn_;
    bool visible_ = false;
};

}  // namespace priorfix
