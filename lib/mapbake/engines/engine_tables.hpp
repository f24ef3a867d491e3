#pragma once

#include <vector>

#include "mapbake/raster/palette.hpp"

namespace mapbake {

/// For every region number, the colour that most of its land has; `unowned` for 0 and for numbers that are not in use.
std::vector<Rgb> usual_region_colors(const Palette& palette, Rgb unowned);

/// The small textures. A game changes all but `baked`.
struct EngineTables {
    /// The bake folder's colour map and region map.
    Image colors;
    Image regions;
    /// 256 by 256, by region number.
    Image region_colors;
    /// `rows` of the region map, and below them `rows` of each province's region's colour. The shader tells what a
    /// game has changed by comparing with these.
    Image baked;
};

/// With province `id` at (id mod width, id div width). `width` times `rows` texels must hold every id in use.
EngineTables make_engine_tables(const Palette& palette, const std::vector<Rgb>& region_colors, int width, int rows);

}  // namespace mapbake
