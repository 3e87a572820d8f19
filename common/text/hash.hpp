#pragma once

#include <cstdint>
#include <string_view>

/// Hashes that are written into the index, and so must be the same on every machine (`std::hash` is not).
namespace priorfix {

/// Spreads every input bit over the result.
constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 32U)) * 0x9E3779B97F4A7C15ULL;
    value = (value ^ (value >> 29U)) * 0xBF58476D1CE4E5B9ULL;
    return value ^ (value >> 32U);
}

constexpr std::uint64_t hash_text(std::string_view text) {
    // Compilers make one load of this.
    const auto block_at = [&](std::size_t at) {
        const auto byte = [&](std::size_t i) {
            return std::uint64_t{static_cast<unsigned char>(text[at + i])} << (56 - 8 * i);
        };
        return byte(0) | byte(1) | byte(2) | byte(3) | byte(4) | byte(5) | byte(6) | byte(7);
    };
    std::uint64_t hash = text.size();
    for (std::size_t at = 0; at + 8 <= text.size(); at += 8) hash = scramble(hash ^ block_at(at));
    if (text.size() >= 8) return scramble(hash + block_at(text.size() - 8));
    std::uint64_t block = 0;
    for (const char c : text) block = (block << 8U) | static_cast<unsigned char>(c);
    return scramble(hash + block);
}

}  // namespace priorfix
