#pragma once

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

}  // namespace mapbake::generator
