#pragma once

#include "mapbake/core/runs.hpp"
#include "mapbake/labels/region_names.hpp"
#include "mapbake/model/map_data.hpp"
#include "mapbake/storage/output_file.hpp"

namespace mapbake {

/// The map's graph, with each province's measures and attributes, the straits and the curves of `names`. `lookup` is
/// what was traced.
void write_map_graph(OutputFile& file, const MapData& map, const RunImage& lookup, std::span<const PlacedName> names);

}  // namespace mapbake
