#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace priorfix {

/// What a pattern captured. Group 0 is the whole match; a group that took no part is empty.
struct Groups {
    static constexpr std::size_t capacity = 10;
    std::array<std::string_view, capacity> text{};
    std::string_view rest;  ///< What follows the match.
    bool found = false;

    explicit operator bool() const { return found; }
    std::string_view operator[](std::size_t group) const { return text.at(group); }
};

/// A regular expression over bytes: linear time, thread-safe, meant for static storage.
///
/// `needle` is a literal that every match contains. Most lines lack it, which makes them cheap to reject, and an
/// expression is only compiled once some text has its needle, which keeps start-up short.
class Pattern {
public:
    constexpr Pattern(std::string_view needle, const char* expression) noexcept
        : needle_(needle), expression_(expression) {}

    [[nodiscard]] Groups find(std::string_view text) const;
    [[nodiscard]] bool matches(std::string_view text) const;

private:
    const re2::RE2& compiled() const;

    std::string_view needle_;
    const char* expression_;
    mutable std::once_flag once_;
    mutable const re2::RE2* compiled_ = nullptr;
};

/// Up to 64 regular expressions over bytes, all tried in one pass. Thread-safe.
class PatternSet {
public:
    explicit PatternSet(const std::vector<std::string_view>& expressions);

    /// Bit N is set if expression N matches somewhere in `text`.
    [[nodiscard]] std::uint64_t matching(std::string_view text) const;

private:
    struct Compiled;
    std::shared_ptr<Compiled> compiled_;
};

}  // namespace priorfix
