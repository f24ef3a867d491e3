#pragma once

#include "mapbake/export/map_data.hpp"
#include "mapbake/io/file.hpp"
#include "mapbake/raster/style.hpp"

namespace mapbake {

/// The styled map as SVG 1.1, one unit to a source pixel. docs/vector.md lists its layers, ids and classes.
void write_svg(OutputFile& file, const MapData& map, const Style& style);

}  // namespace mapbake
