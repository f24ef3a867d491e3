#pragma once

#include <cmath>
#include <cstdint>
#include <iterator>

#include "mapbake/core/numbers.hpp"

/// Chance that is the same on every platform: no standard distributions, and no functions from libm that round freely.
namespace mapbake::generator {

class Random {
public:
    explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

    std::uint64_t next() { return scramble(state_++); }
    /// From 0 up to, but without, `count`.
    int below(std::size_t count) { return static_cast<int>(next() % count); }
    double fraction() { return static_cast<double>(next() >> 11U) / static_cast<double>(std::uint64_t{1} << 53U); }

    template <class Items>
    const auto& pick(const Items& items) {
        return items[below(std::size(items))];
    }

private:
    std::uint64_t state_;
};

/// Gradient noise that repeats from left to right. `u` runs from 0 to 1 across the map, and `v` down at the same rate.
class Noise {
public:
    /// The coarsest octave has `cells` features across the map. Each further one is `roughness` times as strong.
    Noise(std::uint64_t seed, int cells, int octaves, double roughness)
        : seed_(scramble(seed)), cells_(cells), octaves_(octaves), roughness_(roughness) {}

    /// Roughly from -1 to 1.
    [[nodiscard]] double at(double u, double v) const {
        double sum = 0;
        double strength = 1;
        for (int octave = 0; octave < octaves_; ++octave, strength *= roughness_) sum += strength * layer(u, v, octave);
        return sum;
    }

private:
    [[nodiscard]] double layer(double u, double v, int octave) const {
        const int period = cells_ << octave;
        const double x = (u + 0.137 * octave) * period;
        const double y = (v + 0.291 * octave) * period;
        const double left = std::floor(x);
        const double top = std::floor(y);
        const int column = wrap_around(static_cast<int>(left), period);
        const auto corner = [&](int right, int down) {
            const std::uint64_t across = column + right == period ? 0 : column + right;
            const std::uint64_t hash = scramble(seed_ + (across << 32U) +
                                                static_cast<std::uint64_t>(static_cast<int>(top) + down) * 32 + octave);
            const auto slope = [](std::uint64_t bits) { return static_cast<double>(bits & 0xFFU) / 127.5 - 1; };
            return slope(hash) * (x - left - right) + slope(hash >> 8U) * (y - top - down);
        };
        const auto ease = [](double from, double to, double t) { return from + (to - from) * t * t * (3 - 2 * t); };
        return 1.6 *
               ease(ease(corner(0, 0), corner(1, 0), x - left), ease(corner(0, 1), corner(1, 1), x - left), y - top);
    }

    std::uint64_t seed_;
    int cells_;
    int octaves_;
    double roughness_;
};

}  // namespace mapbake::generator
