#pragma once

#include <array>
#include <string_view>

#include "mapbake/model/borders.hpp"
#include "mapbake/model/palette.hpp"
#include "mapbake/model/style.hpp"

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

inline const Line& line_of(BorderClass border, const Style& style) {
    return *std::array{&style.sea_line, &style.province_line, &style.country_line, &style.coast_line, &style.lake_line}
                .at(static_cast<std::size_t>(border));
}

}  // namespace mapbake
