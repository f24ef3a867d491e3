#pragma once

#include "mapbake/board/board.hpp"
#include "mapbake/ink/outline.hpp"

/// The shapes of a graph's parts, to draw them by.
namespace mapbake {

/// Where roads have no paths, it is the polygon of the cell's sites.
Outline cell_outline(const Board& board, const Cell& cell);

/// A straight road stops short of its sites by `gap`.
Outline road_outline(const Graph& graph, int road, double gap = 0);

/// Halfway along it.
Vec road_middle(const Graph& graph, int road);

/// The median length of the roads, or 0.
double typical_road_length(const Graph& graph);

}  // namespace mapbake
