#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "mapbake/core/numbers.hpp"

namespace mapbake::generator {

/// Gradient noise that repeats from left to right, and is the same on every platform. `u` runs from 0 to 1 across the
/// map, and `v` down at the same rate. It remembers the cells of the last point, so each thread needs its own copy.
class Noise {
public:
    /// The coarsest octave has `cells` features across the map. Each further one is `roughness` times as strong.
    Noise(std::uint64_t seed, int cells, int octaves, double roughness) {
        double strength = 1;
        for (int octave = 0; octave < octaves; ++octave, strength *= roughness)
            octaves_.emplace_back(scramble(seed) + octave, octave, cells << octave, strength);
    }

    /// Roughly from -1 to 1.
    double at(double u, double v) {
        double sum = 0;
        for (Octave& octave : octaves_) sum += octave.at(u, v);
        return sum;
    }

private:
    class Octave {
    public:
        Octave(std::uint64_t seed, int number, int period, double strength)
            : seed_(seed), period_(period), strength_(strength), shift_u_(0.137 * number), shift_v_(0.291 * number) {
            enter(0, 0);
        }

        double at(double u, double v) {
            const double x = (u + shift_u_) * period_;
            const double y = (v + shift_v_) * period_;
            if (x < left_ || x >= left_ + 1 || y < top_ || y >= top_ + 1) enter(std::floor(x), std::floor(y));
            const double across = x - left_;
            const double down = y - top_;
            const auto corner = [&](int right, int below) {
                return slopes_x_[right][below] * (across - right) + slopes_y_[right][below] * (down - below);
            };
            const auto ease = [](double from, double to, double t) { return from + (to - from) * t * t * (3 - 2 * t); };
            return strength_ * (1.6 * ease(ease(corner(0, 0), corner(1, 0), across),
                                           ease(corner(0, 1), corner(1, 1), across), down));
        }

    private:
        void enter(double left, double top) {
            left_ = left;
            top_ = top;
            const auto slope = [](std::uint64_t bits) { return static_cast<double>(bits & 0xFFU) / 127.5 - 1; };
            for (const int right : {0, 1}) {
                const std::uint64_t column = wrap_around(static_cast<int>(left) + right, static_cast<int>(period_));
                for (const int below : {0, 1}) {
                    const auto row = static_cast<std::uint64_t>(static_cast<std::int64_t>(top) + below);
                    const std::uint64_t hash = scramble(seed_ + (column << 32U) + row * 32);
                    slopes_x_[right][below] = slope(hash);
                    slopes_y_[right][below] = slope(hash >> 8U);
                }
            }
        }

        using Corners = std::array<std::array<double, 2>, 2>;

        std::uint64_t seed_;
        double period_;
        double strength_;
        double shift_u_;
        double shift_v_;
        double left_ = 0;
        double top_ = 0;
        Corners slopes_x_{};
        Corners slopes_y_{};
    };

    std::vector<Octave> octaves_;
};

}  // namespace mapbake::generator
