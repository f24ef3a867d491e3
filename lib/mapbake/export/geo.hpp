#pragma once

#include "mapbake/export/map_data.hpp"
#include "mapbake/io/file.hpp"

/// Polygons for GIS tools: one unit to a pixel, the origin at the bottom left, and y upwards. They are valid as they
/// are written, and cover the map exactly.
namespace mapbake {

enum class Features { provinces, regions };

void write_geojson(OutputFile& file, const MapData& map, Features features);
void write_topojson(OutputFile& file, const MapData& map, Features features);

}  // namespace mapbake
