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
    std::uint64_t hash = text.size();
    std::uint64_t block = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        block = (block << 8U) | static_cast<unsigned char>(text[i]);
        if (i % 8 == 7) hash = scramble(hash ^ block);
    }
    return scramble(hash + block);
}

}  // namespace priorfix
