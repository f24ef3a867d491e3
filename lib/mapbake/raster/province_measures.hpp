#pragma once

#include <cstdint>
#include <vector>

#include "mapbake/core/runs.hpp"

namespace mapbake {

struct ProvinceMeasures {
    std::uint32_t id = 0;
    std::int64_t pixels = 0;
    /// The box round its pixels; the right and the bottom are one past the last.
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    /// The pixel that is farthest from its borders and from the picture's edge. Of several, the nearest to the middle
    /// of the box.
    int anchor_x = 0;
    int anchor_y = 0;
};

/// For each id in `lookup`, in rising order.
std::vector<ProvinceMeasures> measure_provinces(const RunImage& lookup);

}  // namespace mapbake
