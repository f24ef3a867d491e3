#pragma once

/// The files of a bake folder that the tools find by name.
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
constexpr const char* borders = "borders.json";

}  // namespace mapbake::file_names
