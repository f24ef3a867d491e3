#pragma once

#include "mapbake/graph/graph.hpp"
#include "mapbake/model/borders.hpp"

namespace mapbake {

/// The graph of a traced map, with a cell for each id that has pixels; their kinds and centres are left to the caller.
/// The map's edge is no road. A border that crosses the seam is one road, and a ring with no junction gets one site.
Graph traced_graph(const Borders& borders);

}  // namespace mapbake
