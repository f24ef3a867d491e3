#pragma once

#include "mapbake/model/map_data.hpp"
#include "mapbake/storage/output_file.hpp"

/// Polygons for GIS tools: one unit to a pixel, the origin at the bottom left, and y upwards. They are valid as they
/// are written, and cover the map exactly.
namespace mapbake {

enum class Features { provinces, regions };

void write_geojson(OutputFile& file, const MapData& map, Features features);
void write_topojson(OutputFile& file, const MapData& map, Features features);

}  // namespace mapbake
