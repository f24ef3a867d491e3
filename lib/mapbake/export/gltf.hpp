#pragma once

#include "mapbake/model/map_data.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/storage/output_file.hpp"

namespace mapbake {

/// Binary glTF with a mesh of province fills and one of border ribbons. docs/vector.md describes their attributes.
void write_glb(OutputFile& file, const MapData& map, const Style& style, double ribbon_width);

}  // namespace mapbake
