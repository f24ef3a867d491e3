#pragma once

#include "mapbake/board/board.hpp"
#include "mapbake/ink/outline.hpp"

/// The shapes of a graph's parts, to draw them by.
namespace mapbake {

/// Where roads have no paths, it is the polygon of the cell's sites.
Outline cell_outline(const Board& board, const Cell& cell);

/// A straight road stops short of its sites by `gap`.
Outline road_outline(const Graph& graph, int road, double gap = 0);

/// A fill, or a pen's path, as outlines of a few thousand points at most: the rasteriser takes no whole ocean or coast.
/// They have only straight lines. The parts of a fill reach `overlap` into one another, which hides their joins.
std::vector<Outline> fill_in_parts(Outline outline, double overlap);
std::vector<Outline> path_in_parts(const Outline& outline);

/// Halfway along it.
Vec road_middle(const Graph& graph, int road);

/// The median length of the roads, or 0.
double typical_road_length(const Graph& graph);

}  // namespace mapbake
