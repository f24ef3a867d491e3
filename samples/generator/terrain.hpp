#pragma once

#include <cstdint>
#include <vector>

#include "geography.hpp"

namespace mapbake::generator {

/// For each pixel, in reading order.
struct Terrain {
    std::vector<std::uint8_t> is_land;
    /// What it costs a province to grow over the pixel, from 1 to `highest_cost`. Borders settle where it is high.
    std::vector<std::uint8_t> cost;

    static constexpr int highest_cost = 24;
};

Terrain make_terrain(const Recipe& recipe);

}  // namespace mapbake::generator
