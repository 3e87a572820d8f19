#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// A joint is where two words or two parts of an identifier meet, known by up to three bytes on each side. A thread
/// that lacks a joint of a phrase lacks the phrase, so a small filter of its joints spares reading most threads.
namespace priorfix {

using Joint = std::uint32_t;

/// A word's sides, each as the whole word has it and as its outermost part does. A side at a digit is 0, and makes no
/// joint: numbers are many, and seldom common.
struct WordSides {
    WordSides() = default;
    explicit WordSides(std::string_view typed);

    std::array<std::uint32_t, 2> starts{};
    std::array<std::uint32_t, 2> ends{};
    std::vector<Joint> inner_joints;
};

void add_joints(const WordSides& first, const WordSides& second, std::vector<Joint>& joints);

/// Those that every text with this phrase has, however it splits the phrase's words into parts.
[[nodiscard]] std::vector<Joint> joints_of_phrase(std::string_view phrase);

/// A Bloom filter, which lets about one absent joint in twelve pass.
[[nodiscard]] std::string pack_joints(const std::vector<Joint>& joints);
[[nodiscard]] bool may_hold_joint(std::string_view packed, Joint joint);

}  // namespace priorfix
