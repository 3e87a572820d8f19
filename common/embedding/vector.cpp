#include "common/embedding/vector.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

// The program picks the copy that the processor can run.
#if defined(__x86_64__) && !defined(__clang__)
#define FOR_NEWER_PROCESSORS_TOO __attribute__((target_clones("avx2", "default")))
#else
#define FOR_NEWER_PROCESSORS_TOO
#endif

namespace priorfix::embedding {
namespace {

FOR_NEWER_PROCESSORS_TOO std::int32_t dot_product(std::string_view a, std::string_view b) {
    std::int32_t sum = 0;
    for (std::size_t block = 0; block < a.size(); block += dimensions_in_block) {
        const auto* left = reinterpret_cast<const std::int8_t*>(a.data() + block);
        const auto* right = reinterpret_cast<const std::int8_t*>(b.data() + block);
        for (std::size_t i = 0; i < dimensions_in_block; ++i) sum += left[i] * right[i];
    }
    return sum;
}

FOR_NEWER_PROCESSORS_TOO void count_differing_bits(std::string_view sketch, const char* next,
                                                   std::span<std::uint16_t> counts) {
    const auto word_at = [](const char* bytes) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    };
    for (auto& count : counts) {
        int bits = 0;
        for (std::size_t at = 0; at < sketch.size(); at += sizeof(std::uint64_t))
            bits += std::popcount(word_at(sketch.data() + at) ^ word_at(next + at));
        count = static_cast<std::uint16_t>(bits);
        next += sketch.size();
    }
}

}  // namespace

Vector::Vector(std::span<const float> direction)
    : values((direction.size() + dimensions_in_block - 1) / dimensions_in_block * dimensions_in_block, '\0') {
    constexpr float largest_value = 127;
    float largest = 0;
    for (const auto value : direction) largest = std::max(largest, std::abs(value));
    if (largest == 0) return;
    std::ranges::transform(direction, values.begin(), [&](float value) {
        return static_cast<char>(std::lround(value / largest * largest_value));
    });
    scale = 1 / std::sqrt(static_cast<float>(dot_product(values, values)));
}

float cosine(VectorView a, VectorView b) {
    return a.scale * b.scale * static_cast<float>(dot_product(a.values, b.values));
}

Vector centroid(std::span<const VectorView> vectors) {
    std::vector<float> sum(vectors.front().values.size());
    for (const auto [scale, values] : vectors) {
        for (std::size_t at = 0; at < sum.size(); ++at)
            sum[at] += scale * static_cast<float>(static_cast<std::int8_t>(values[at]));
    }
    return Vector(sum);
}

std::string sketch_of(VectorView vector) {
    std::string sketch(vector.values.size() / 8, '\0');
    for (std::size_t at = 0; at < vector.values.size(); ++at) {
        const int is_positive = static_cast<std::int8_t>(vector.values[at]) > 0 ? 1 : 0;
        sketch[at / 8] = static_cast<char>(sketch[at / 8] | is_positive << at % 8);
    }
    return sketch;
}

std::vector<std::uint16_t> sketch_distances(std::string_view sketch, std::string_view sketches) {
    std::vector<std::uint16_t> distances(sketches.size() / sketch.size());
    count_differing_bits(sketch, sketches.data(), distances);
    return distances;
}

}  // namespace priorfix::embedding
