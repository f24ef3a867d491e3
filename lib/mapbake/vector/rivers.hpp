#pragma once

#include <array>
#include <functional>
#include <vector>

#include "mapbake/core/runs.hpp"
#include "mapbake/model/geometry.hpp"

namespace mapbake {

/// The games' river palette. The indices below the narrowest mark a source, a confluence and a fork.
constexpr std::uint32_t narrowest_river = 3;
constexpr std::uint32_t widest_river = 15;
constexpr std::uint32_t no_river = 255;
/// As 0xRRGGBB.
inline constexpr std::array<std::uint32_t, widest_river + 1> river_colors{
    0x00ff00, 0xff0000, 0xfffc00, 0x00e1ff, 0x00c8ff, 0x0096ff, 0x0064ff, 0x0000ff,
    0x0000e1, 0x0000c8, 0x000096, 0x000064, 0x005500, 0x007d00, 0x009e00, 0x18ce00};

/// A short stretch of river. Stretches that meet share their end exactly.
struct RiverSegment {
    /// A start, and then two handles and an end for each cubic curve.
    std::vector<Vec> points;
    /// From `narrowest_river` to `widest_river`.
    int width = 0;
};

/// Smooth lines through a picture of river indices. A clump of pixels becomes one line, a main river flows on smoothly
/// where another joins it, and a river that ends beside water runs into it.
std::vector<RiverSegment> trace_rivers(const RunImage& rivers, const std::function<bool(int x, int y)>& is_water);

}  // namespace mapbake
