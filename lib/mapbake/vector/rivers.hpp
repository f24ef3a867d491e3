#pragma once

#include <functional>
#include <vector>

#include "mapbake/core/runs.hpp"
#include "mapbake/vector/geometry.hpp"

namespace mapbake {

/// The games' river palette. The indices below the narrowest mark a source, a confluence and a fork.
constexpr std::uint32_t narrowest_river = 3;
constexpr std::uint32_t widest_river = 15;
constexpr std::uint32_t no_river = 255;

/// A short stretch of river. Stretches that meet share their end exactly.
struct RiverReach {
    /// A start, and then two handles and an end for each cubic curve.
    std::vector<Vec> points;
    /// From `narrowest_river` to `widest_river`.
    int width = 0;
};

/// Smooth lines through a picture of river indices. A clump of pixels becomes one line, a main river flows on smoothly
/// where another joins it, and a river that ends beside water runs into it.
std::vector<RiverReach> trace_rivers(const RunImage& rivers, const std::function<bool(int x, int y)>& is_water);

}  // namespace mapbake
