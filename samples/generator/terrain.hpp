#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "geography.hpp"

namespace mapbake::generator {

/// A pixel. It is one word, since growing provinces waits mostly for memory.
struct Plot {
    /// Ids are below this. The values from here up say that the plot is free, and when a province will reach it.
    static constexpr std::uint32_t first_time = 1U << 24U;
    static constexpr std::uint32_t unreached = (1U << 26U) - 1;
    static constexpr int highest_cost = 24;

    bool is_land : 1 = false;
    /// What it costs a province to grow over it, from 1 to `highest_cost`. Borders settle where it is high.
    std::uint32_t cost : 5 = 4;
    std::uint32_t id : 26 = unreached;

    /// Land that is as hard to cross as `ridge` says, from 0 to 1.
    static Plot of_land(double ridge) {
        ridge = std::clamp(ridge, 0.0, 1.0);
        return {true, static_cast<std::uint32_t>(1 + (highest_cost - 1) * ridge * ridge) & 31U};
    }

    /// `value` is at most `unreached`.
    void give(std::uint32_t value) { id = value & unreached; }
};

class Terrain {
public:
    /// Made-up land and water that wrap from left to right, with no provinces yet.
    explicit Terrain(const Recipe& recipe);
    /// All water, and it does not wrap.
    Terrain(int width, int height) : width_(width), height_(height), plots_(static_cast<std::size_t>(width) * height) {}

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] bool wraps() const { return wraps_; }
    /// Beyond the map, this is the nearest row.
    Plot* row(int y) { return &plots_[static_cast<std::size_t>(std::clamp(y, 0, height_ - 1)) * width_]; }
    std::vector<Plot>& plots() { return plots_; }

private:
    int width_;
    int height_;
    bool wraps_ = false;
    std::vector<Plot> plots_;
};

}  // namespace mapbake::generator
