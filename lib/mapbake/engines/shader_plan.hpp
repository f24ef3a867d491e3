#pragma once

#include <array>

#include "mapbake/compute/parameters.hpp"
#include "mapbake/engines/nearest_provinces.hpp"
#include "mapbake/raster/composite.hpp"

namespace mapbake {

/// What the shader and its textures must agree on. Distances are in the map's pixels.
struct ShaderPlan {
    /// `ids` is one more than the highest province id. Throws UsageError if no table of `max_side` holds that many.
    ShaderPlan(const Style& look, const FieldSource& regions, const FieldSource& provinces, int ids, int max_side);

    Style style;
    /// For the region field and then the province field: the radius, and how far past a border it measures.
    std::array<double, 2> field_radii;
    std::array<double, 2> field_excess;
    bool region_field_has_16_bits;
    /// The style's values, with gradients squeezed into the field as `composite` does.
    kernels::ShadingParameters shading;

    /// How far from its border any line leaves a trace, before anti-aliasing.
    double line_reach;
    /// The squares of how far country, province and shore lines reach; 0 for one that stays beside its border.
    std::array<int, 3> wide_lines;
    int wide_halo;
    int curve_radius;
    /// Its reach is 0 if the style has no gradient.
    NearestGrid grid;
    /// How far the shader reads from the pixel that it draws.
    int apron;

    /// Province `id` is at (id mod width, id div width) in its tables. They are 256 wide, unless that makes them too
    /// high.
    int table_width;
    int table_rows;
};

}  // namespace mapbake
