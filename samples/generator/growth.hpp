#pragma once

#include <cstdint>
#include <vector>

#include "terrain.hpp"

namespace mapbake::generator {

/// A province's arrival at a plot.
struct Step {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint32_t id = 0;
};

/// Gives each free plot to the province that gets there first from its capital, over its own element.
void grow_provinces(Terrain& terrain, std::vector<Step> capitals);

/// Gives `id` to the plots that are joined to the one at `x`, `y` and have its element and its id, which must be
/// another, on a map that wraps. Returns how many they are.
std::size_t fill_body(Terrain& terrain, int x, int y, std::uint32_t id);

}  // namespace mapbake::generator
