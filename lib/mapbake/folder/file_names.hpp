#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

/// The files of a bake folder.
namespace mapbake::file_names {

constexpr const char* world = "world.json";
constexpr const char* lookup = "lookup.png";
constexpr const char* color_map = "colormap.png";
constexpr const char* region_map = "regionmap.png";
constexpr const char* mask = "mask.png";
constexpr const char* province_field = "field-province.png";
constexpr const char* region_field = "field-region.png";
/// A folder has these three only if its world does.
constexpr const char* stripe_map = "stripemap.png";
constexpr const char* river_map = "rivermap.png";
constexpr const char* heights = "heights.png";
constexpr const char* map = "map.png";
constexpr const char* borders = "borders.json";
constexpr const char* svg = "map.svg";
constexpr const char* journal = ".mapbake-journal";
constexpr const char* record = ".mapbake-baked";

/// What later tools need, and cannot make for themselves.
inline constexpr std::array textures{world,          lookup,       color_map,  region_map, mask,
                                     province_field, region_field, stripe_map, river_map,  heights};

inline std::string enlarged_map(std::string_view scale) {
    return "map@" + std::string(scale) + "x.png";
}

constexpr bool is_enlarged_map(std::string_view name) {
    return name.starts_with("map@") && name.ends_with("x.png");
}

/// Whether a bake makes the file only when it is asked to.
constexpr bool is_optional(std::string_view name) {
    return is_enlarged_map(name) || name == svg || name == borders;
}

/// Whether some bake makes such a file. A user's own chain may add others to the folder.
constexpr bool is_baked(std::string_view name) {
    return name == map || is_optional(name) || std::ranges::count(textures, name) > 0;
}

}  // namespace mapbake::file_names
