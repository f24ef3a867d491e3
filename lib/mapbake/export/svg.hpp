#pragma once

#include "mapbake/model/map_data.hpp"
#include "mapbake/scene/scene.hpp"
#include "mapbake/scene/view.hpp"
#include "mapbake/storage/output_file.hpp"

namespace mapbake {

/// What `view` shows of the scene, as SVG 1.1 with one unit to a source pixel. `map` must have the scene's palette.
/// docs/vector.md lists its layers, ids and classes.
void write_svg(OutputFile& file, const MapData& map, const Scene& scene, const View& view);

}  // namespace mapbake
