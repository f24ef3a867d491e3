#pragma once

#include <string>
#include <vector>

#include "mapbake/raster/field_window.hpp"

namespace mapbake {

/// One quad of the map, with textures of its own.
struct TextureTile {
    /// What it shows. The areas of all tiles cover the map once.
    Window area;
    /// What its textures hold: the area, and an apron of its neighbours' pixels for the shader to read.
    Window frame;
    /// Ends its files' names: `-COLUMN-ROW`, or nothing if the map is not split.
    std::string suffix;
};

/// Every frame starts at a multiple of this, so that coarser grids line up from one tile to the next.
constexpr int tile_alignment = 8;

/// Tiles of nearly one size, in reading order, whose frames fit `max_side`. A map that is not split from left to right
/// has no apron there, even if it wraps. `apron` must be a multiple of the alignment, and under a third of `max_side`.
std::vector<TextureTile> split_textures(int width, int height, bool wrap, int max_side, int apron);

}  // namespace mapbake
