#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "mapbake/check/finding.hpp"
#include "mapbake/core/disjoint_sets.hpp"
#include "mapbake/world/province_image.hpp"

/// The geometry of a picture of labels. Label 0 is nothing, and pixels touch by their edges only.
namespace mapbake {

struct Shape {
    Patch whole;
    int parts = 0;
    Patch smallest_part;
    /// Of its bounding box, which may cross the seam of a map that wraps.
    int width = 0;
    int height = 0;
};

/// By label, from 0 up to `highest`.
std::vector<Shape> measure_shapes(const RunImage& labels, std::uint32_t highest, bool wrap);

struct Corner {
    /// The lower right one of the four.
    Pixel pixel;
    std::array<std::uint32_t, 4> labels;
};

/// The first `most` places where four labels meet.
std::vector<Corner> find_four_way_corners(const RunImage& labels, bool wrap, std::size_t most);

}  // namespace mapbake
