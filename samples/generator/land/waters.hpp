#pragma once

#include "mapbake/core/runs.hpp"

namespace mapbake::generator {

/// `land` is a mask, in which the waters of fewer than `least_pixels` become land.
RunImage without_puddles(const RunImage& land, double least_pixels);

constexpr std::uint32_t open_water = 1;
constexpr std::uint32_t river_water = 2;

/// One of those two for each pixel of water, and 0 on land. A river is thin, and longer than a province is wide.
RunImage find_rivers(const RunImage& land, double province_width);

}  // namespace mapbake::generator
