#pragma once

#include <array>
#include <string_view>

#include "mapbake/model/borders.hpp"
#include "mapbake/model/palette.hpp"
#include "mapbake/model/style.hpp"

/// The rule for border lines and glows. `render` and the SVG call it. `composite` and the engines' shader apply it to
/// pixels: their glows come from a field of `region_labels`, and their kernels' `contact_of` is `class_of`.
namespace mapbake {

/// What a border separates, in the order in which they are drawn.
enum class BorderClass { sea, province, country, coast, lake };

inline constexpr std::array all_border_classes{BorderClass::sea, BorderClass::province, BorderClass::country,
                                               BorderClass::coast, BorderClass::lake};

constexpr std::string_view name_of(BorderClass border) {
    return std::array<std::string_view, 5>{"sea", "province", "country", "coast", "lake"}.at(
        static_cast<std::size_t>(border));
}

/// `arc` must be a border.
inline BorderClass class_of(const Arc& arc, const Palette& palette) {
    const PaletteEntry& a = palette[arc.left];
    const PaletteEntry& b = palette[arc.neighbour()];
    if (is_water(a.kind) != is_water(b.kind))
        return a.kind == Kind::lake || b.kind == Kind::lake ? BorderClass::lake : BorderClass::coast;
    if (is_water(a.kind)) return BorderClass::sea;
    return a.region != b.region ? BorderClass::country : BorderClass::province;
}

constexpr bool is_shore(BorderClass border) {
    return border == BorderClass::coast || border == BorderClass::lake;
}

/// Whether the line of the class `line` is drawn along borders of the class `border`. Each shows only on its own
/// surface: province and country lines on land, the sea line on water, the coast line on sea, and the lake line on
/// lakes. So a shore's line is that of the water that it lies on, whichever shore is nearest.
constexpr bool runs_along(BorderClass line, BorderClass border) {
    return line == border || (line == BorderClass::province && border == BorderClass::country) ||
           (is_shore(line) && is_shore(border));
}

/// Whether gradients and shallows are measured from `arc`, which must be a border. They start on the border itself.
inline bool casts_glow(const Arc& arc, const Palette& palette) {
    return palette[arc.left].glow_label() != palette[arc.neighbour()].glow_label();
}

inline const Line& line_of(BorderClass border, const Style& style) {
    return *std::array{&style.sea_line, &style.province_line, &style.country_line, &style.coast_line, &style.lake_line}
                .at(static_cast<std::size_t>(border));
}

}  // namespace mapbake
