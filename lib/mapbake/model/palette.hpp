#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mapbake/core/color.hpp"
#include "mapbake/core/image.hpp"
#include "mapbake/core/kind.hpp"
#include "mapbake/core/runs.hpp"

namespace mapbake {

/// What the colour map and the region map say of one province.
struct PaletteEntry {
    Rgb color;
    Kind kind = Kind::land;
    /// Its owner, or its value in another mode, as a number. 0 is none.
    std::uint16_t region = 0;
    /// The colour of a controller that is not the owner.
    std::optional<Rgb> stripes;
    /// Whether it is wasteland whose `region` is only a style's doing, and not the region map's.
    bool is_painted = false;

    /// The region map's pixel. A border lies wherever this differs.
    [[nodiscard]] std::uint32_t region_label() const { return region | static_cast<std::uint32_t>(kind) << 16U; }
    /// Glows start wherever this differs. It is the label before wasteland was painted, so that one baked field serves
    /// every style.
    [[nodiscard]] std::uint32_t glow_label() const { return region_label() - (is_painted ? region : 0U); }
    bool operator==(const PaletteEntry&) const = default;
};

/// By province id. Entry 0 is for pixels that no province claims.
using Palette = std::vector<PaletteEntry>;

/// All are 256 wide and at least 256 high, with the province `id` at (id mod 256, id div 256).
Image to_color_map(const Palette& palette);
Image to_region_map(const Palette& palette);
/// Transparent where there are no stripes.
Image to_stripe_map(const Palette& palette);
constexpr int palette_width = 256;

/// The lookup with each id replaced by its `glow_label`, from which the region field is made. The palette must cover
/// every id.
RunImage region_labels(const RunImage& lookup, const Palette& palette);

/// 255 on land, and 0 on water.
RunImage land_mask(const RunImage& lookup, const Palette& palette);

}  // namespace mapbake
