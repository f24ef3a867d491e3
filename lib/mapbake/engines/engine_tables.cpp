#include "mapbake/engines/engine_tables.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "mapbake/core/limits.hpp"

namespace mapbake {
namespace {

/// Copies the texels of `from` in reading order into some rows of `to`, as far as they last.
void pour_texels(const Image& from, Image& to, RowRange rows) {
    std::memcpy(to.pixel(0, rows.first), from.pixel(0, 0),
                std::min(from.bytes().size(), to.shape().row_bytes() * rows.count()));
}

Image reshaped_table(const Image& table, int width, int rows) {
    Image result({width, std::max(rows, palette_width), table.shape().format});
    pour_texels(table, result, {0, result.shape().height});
    return result;
}

template <class Color>
Image rgb_table(int count, const Color& color_of) {
    Image table({palette_width, ceil_div(count, palette_width), PixelFormat::rgb8});
    for (int index = 0; index < count; ++index) {
        const std::uint32_t packed = color_of(index).packed();
        std::memcpy(table.pixel(index % palette_width, index / palette_width), &packed, 3);
    }
    return table;
}

}  // namespace

std::vector<Rgb> usual_region_colors(const Palette& palette, Rgb unowned) {
    std::vector<Rgb> colors(limits::regions + 1, unowned);
    std::vector<int> best_votes(colors.size());
    std::map<std::pair<std::uint16_t, std::uint32_t>, int> votes;
    for (const PaletteEntry& entry : palette) {
        if (entry.region == 0 || entry.kind != Kind::land) continue;
        const int count = ++votes[{entry.region, entry.color.packed()}];
        if (count <= best_votes[entry.region]) continue;
        best_votes[entry.region] = count;
        colors[entry.region] = entry.color;
    }
    return colors;
}

EngineTables make_engine_tables(const Palette& palette, const std::vector<Rgb>& region_colors, const ShaderPlan& plan) {
    const int width = plan.table_width;
    const int rows = plan.table_rows;
    EngineTables tables{
        .colors = reshaped_table(to_color_map(palette), width, rows),
        .regions = reshaped_table(to_region_map(palette), width, rows),
        .stripes = reshaped_table(to_stripe_map(palette), width, rows),
        .region_colors = rgb_table(static_cast<int>(region_colors.size()), [&](int at) { return region_colors[at]; }),
        .baked = Image({width, 2 * rows, PixelFormat::rgb8})};
    const auto followed_color = [&](int id) {
        const PaletteEntry& entry = palette[id];
        if (entry.kind != Kind::wasteland) return is_water(entry.kind) ? entry.color : region_colors[entry.region];
        return mix(plan.style.fill.wasteland, region_colors[entry.region],
                   entry.region != 0 ? plan.style.wasteland.strength : 0);
    };
    pour_texels(tables.regions, tables.baked, {0, rows});
    pour_texels(rgb_table(static_cast<int>(palette.size()), followed_color), tables.baked, {rows, 2 * rows});
    return tables;
}

}  // namespace mapbake
