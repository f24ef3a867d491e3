#pragma once

#include <cstdint>

namespace mapbake {

/// Numbers that are worked on side by side, with the vector instructions that every processor has. Arithmetic with a
/// scalar applies it to each, and a comparison gives `FourInts` of 0 or -1.
using Four = float __attribute__((vector_size(16)));
using FourInts = std::int32_t __attribute__((vector_size(16)));

/// Four vectors in a plane.
struct Fours {
    Four x;
    Four y;

    [[nodiscard]] Four dot(const Fours& other) const { return x * other.x + y * other.y; }
    [[nodiscard]] Four cross(const Fours& other) const { return x * other.y - y * other.x; }
};

inline Four four_of(float value) {
    return Four{value, value, value, value};
}

inline float sum_of(Four values) {
    return (values[0] + values[2]) + (values[1] + values[3]);
}

inline bool any_of(FourInts conditions) {
    return (conditions[0] | conditions[1] | conditions[2] | conditions[3]) != 0;
}

}  // namespace mapbake
