#pragma once

#include <array>
#include <vector>

#include "mapbake/core/runs.hpp"

namespace mapbake {

/// A pixel of a line drawing.
struct SkeletonPixel {
    int x = 0;
    int y = 0;
    std::uint32_t value = 0;
    /// The indices of the pixels that the line goes on to.
    std::array<int, 4> links{};
    int degree = 0;
};

/// The pixels that are not `background`, thinned to lines that keep their ends, forks and loops.
std::vector<SkeletonPixel> skeleton_of(const RunImage& image, std::uint32_t background);

}  // namespace mapbake
