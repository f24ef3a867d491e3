#pragma once

#include "mapbake/core/runs.hpp"
#include "mapbake/export/map_data.hpp"
#include "mapbake/io/file.hpp"

namespace mapbake {

/// The map's graph, with each province's measures and the game's straits. `lookup` is what was traced.
void write_map_graph(OutputFile& file, const MapData& map, const RunImage& lookup);

}  // namespace mapbake
