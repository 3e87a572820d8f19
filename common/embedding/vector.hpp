#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace priorfix::embedding {

/// A direction, in one signed byte for each dimension.
struct VectorView {
    float scale = 0;  ///< What makes its length 1.
    std::string_view values;
};

struct Vector {
    Vector() = default;
    explicit Vector(std::span<const float> direction);

    operator VectorView() const { return {scale, values}; }

    float scale = 0;
    std::string values;
};

/// Sizes are whole multiples of this many dimensions, so that the loops below become vector instructions.
constexpr std::size_t dimensions_in_block = 64;

/// REQUIRES: both have one size.
[[nodiscard]] float cosine(VectorView a, VectorView b);

/// The direction of their sum. REQUIRES: there is one at least.
[[nodiscard]] Vector centroid(std::span<const VectorView> vectors);

/// One bit for each dimension: its sign. The fewer bits two sketches differ in, the nearer their vectors tend to be.
[[nodiscard]] std::string sketch_of(VectorView vector);

/// How many bits of `sketch` differ in each of `sketches`, which follow one another.
[[nodiscard]] std::vector<std::uint16_t> sketch_distances(std::string_view sketch, std::string_view sketches);

}  // namespace priorfix::embedding
