#pragma once

#include <vector>

#include "mapbake/engines/shader_plan.hpp"

namespace mapbake {

/// For every region number, the colour that most of its land has; `unowned` for 0 and for numbers that are not in use.
std::vector<Rgb> usual_region_colors(const Palette& palette, Rgb unowned);

/// The small textures. A game changes all but `baked`.
struct EngineTables {
    /// As in a bake folder, but at the plan's width.
    Image colors;
    Image regions;
    Image stripes;
    /// 256 by 256, by region number.
    Image region_colors;
    /// The rows in use of the region map, and below them the colour that each province has from its region. The shader
    /// tells what a game has changed by comparing with these.
    Image baked;
};

EngineTables make_engine_tables(const Palette& palette, const std::vector<Rgb>& region_colors, const ShaderPlan& plan);

}  // namespace mapbake
