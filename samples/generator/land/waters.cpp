#include "waters.hpp"

#include <cmath>

#include "masks.hpp"

namespace mapbake::generator {

RunImage without_puddles(const RunImage& land, double least_pixels) {
    const Pieces pieces = find_pieces(land);
    return repainted(land, pieces, [&](std::size_t i) {
        return static_cast<double>(pieces.list[i].build.pixels) < least_pixels ? 1 : pieces.list[i].value;
    });
}

RunImage find_rivers(const RunImage& land, double province_width) {
    const int radius = std::clamp(std::max(land.width(), land.height()) / 1200, 1, 6);
    const RunImage wide = dilated(inverted(dilated(land, radius)), radius);
    RunImage waters = combined(land, wide, [](std::uint32_t is_land, std::uint32_t is_wide) {
        return is_land != 0 ? 0 : is_wide != 0 ? open_water : river_water;
    });
    Pieces pieces = find_pieces(waters);
    waters = repainted(waters, pieces, [&](std::size_t i) {
        const auto& [value, build] = pieces.list[i];
        const bool is_long = static_cast<double>(build.perimeter) > 2 * province_width && build.elongation() > 25;
        return value == river_water && !is_long ? open_water : value;
    });
    // Where rivers meet they are wider.
    pieces = find_pieces(waters);
    std::vector<bool> is_pool;
    for (const auto& [value, build] : pieces.list)
        is_pool.push_back(value == open_water && build.pixels < 40 * radius * radius);
    return absorb_strays(waters, pieces, std::move(is_pool));
}

}  // namespace mapbake::generator
