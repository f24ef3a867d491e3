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

    /// `value` is at most `unreached`.
    void give(std::uint32_t value) { id = value & unreached; }
};

/// The plots of a map that wraps from left to right.
class Terrain {
public:
    /// Land and water, with no provinces yet.
    explicit Terrain(const Recipe& recipe);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    /// Beyond the map, this is the nearest row.
    Plot* row(int y) { return &plots_[static_cast<std::size_t>(std::clamp(y, 0, height_ - 1)) * width_]; }
    std::vector<Plot>& plots() { return plots_; }

private:
    int width_;
    int height_;
    std::vector<Plot> plots_;
};

}  // namespace mapbake::generator
