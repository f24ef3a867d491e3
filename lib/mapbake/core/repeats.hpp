#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "mapbake/core/words.hpp"

namespace mapbake {

/// How many bytes from `at` on, and before `end`, equal the byte `distance` before them. Maps are mostly flat, so
/// finding runs and compressing them both spend their time here.
inline std::size_t repeating_length(const std::uint8_t* at, const std::uint8_t* end, std::size_t distance) {
    const std::uint8_t* next = at;
    const auto changes = [&](std::size_t word) {
        return word_at<std::uint64_t>(next + 8 * word) ^ word_at<std::uint64_t>(next + 8 * word - distance);
    };
    for (; end - next >= 32; next += 32) {
        const std::uint64_t in_one = changes(0);
        const std::uint64_t in_two = in_one | changes(1);
        const std::uint64_t in_three = in_two | changes(2);
        if ((in_three | changes(3)) == 0) continue;
        // Counted, since a branch here would be a guess.
        const std::size_t word =
            static_cast<int>(in_one == 0) + static_cast<int>(in_two == 0) + static_cast<int>(in_three == 0);
        return next - at + 8 * word + std::countr_zero(changes(word)) / 8;
    }
    while (next < end && *next == *(next - distance)) ++next;
    return next - at;
}

}  // namespace mapbake
