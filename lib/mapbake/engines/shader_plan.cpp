#include "mapbake/engines/shader_plan.hpp"

#include <fmt/core.h>

#include <cmath>

#include "mapbake/core/error.hpp"
#include "mapbake/engines/texture_split.hpp"
#include "mapbake/raster/shading.hpp"

namespace mapbake {
namespace {

/// Zoomed out, the shader looks this far for the next screen pixel's province.
constexpr int least_apron = 16;

int whole_pixels(double distance) {
    return static_cast<int>(std::ceil(distance));
}

}  // namespace

ShaderPlan::ShaderPlan(const Style& look, const FieldSource& regions, const FieldSource& provinces, int ids,
                       int max_side)
    : style(look),
      field_radii{static_cast<double>(regions.radius), static_cast<double>(provinces.radius)},
      field_excess{regions.is_to_curves ? 0 : 0.5, provinces.is_to_curves ? 0 : 0.5},
      region_field_has_16_bits(regions.rows.shape().format == PixelFormat::gray16),
      shading(shading_parameters(look, {.farthest = std::min(regions.radius - 0.5, 2 * Style::widest_glow)})),
      line_reach(std::ranges::max(line_reaches(look, 0))) {
    wide_lines = wide_line_squares(look);
    wide_halo = static_cast<int>(std::sqrt(std::ranges::max(wide_lines)));
    curve_radius = whole_pixels(line_reach) + 2;

    const bool has_gradient = shading.border.strength > 0 || shading.interior.strength > 0;
    const double gradient_end = (shading.gradient.start + shading.gradient.length) / ShadingUnits().glow;
    grid = NearestGrid::for_reach(has_gradient ? whole_pixels(gradient_end + 0.5) : 0);
    apron = round_up(std::max({least_apron, grid.reach + grid.stride + 2, curve_radius + 1}), tile_alignment);

    // baked.png has two tables, one above the other.
    table_width = std::max(palette_width, ceil_div(ids, max_side / 2));
    table_rows = ceil_div(ids, table_width);
    if (table_width > max_side)
        throw UsageError(fmt::format("ids up to {} do not fit in textures of {} pixels a side", ids - 1, max_side));
}

}  // namespace mapbake
