#pragma once

#include <cstdint>

namespace mapbake {

/// The number of pieces of `size` that cover `count` things. Both are positive.
template <class T>
constexpr T ceil_div(T count, T size) {
    return (count + size - 1) / size;
}

template <class T>
constexpr T round_up(T count, T multiple) {
    return ceil_div(count, multiple) * multiple;
}

/// `value` brought into [0, period), negative values included.
constexpr int wrap_around(int value, int period) {
    return (value % period + period) % period;
}

/// The nearest whole number, halves upwards, of a value within 32 bits. It is much faster than std::floor is on the
/// oldest x86-64.
constexpr std::int64_t nearest_whole(double value) {
    constexpr std::int64_t lift = std::int64_t{1} << 33;
    return static_cast<std::int64_t>(value + (static_cast<double>(lift) + 0.5)) - lift;
}

/// Scatters the bits of `value`, the same on every platform (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t value) {
    value += 0x9E3779B97F4A7C15U;
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31U);
}

}  // namespace mapbake
