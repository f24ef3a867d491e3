#pragma once

#include "mapbake/model/palette.hpp"
#include "mapbake/raster/field_window.hpp"

namespace mapbake {

/// A grid with a node at every `stride`th pixel. Each node lists up to `2 * stride` other provinces within `reach`.
struct NearestGrid {
    static constexpr int farthest_reach = 64;

    int stride = 2;
    int reach = 0;

    /// A longer reach meets more provinces, and a wider gradient forgives a coarser grid.
    static NearestGrid for_reach(int reach);
};

/// From which a shader finds the distance to a region's border, whoever owns what. For each node of `frame`, the
/// offsets to the nearest pixel of each province around it, nearest first, as x + 128 and y + 128. Zero ends a list.
/// All water counts as one province, and has empty lists. The image is rgba8, and `stride` grids one above the other,
/// each with two offsets to a texel.
Image nearest_provinces(const RunImage& lookup, const Palette& palette, bool wrap, const Window& frame,
                        NearestGrid grid);

}  // namespace mapbake
