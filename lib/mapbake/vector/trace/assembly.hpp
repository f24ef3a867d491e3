#pragma once

#include <vector>

#include "mapbake/vector/trace/fitting.hpp"

namespace mapbake::tracing {

/// A stroke's curves, cut at its junctions.
struct FittedStroke {
    Point start;
    std::vector<Fit> fits;
    /// For each of the stroke's arcs, where its fits end.
    std::vector<std::size_t> arc_ends;
};

FittedStroke fit_stroke(const Stroke& stroke, std::span<const Waypoint> course, std::span<const float> slack = {});

/// Which fit of which stroke a curve of the borders is. The frame's have no stroke.
struct CurveOrigin {
    int stroke = -1;
    int fit = 0;
    /// What was added to the fit's points, to bring them back from beyond a seam.
    Point shift;
};

/// Gives `borders`, a copy of the lattice's, its junctions' places and its curves. Returns where each curve came from.
std::vector<CurveOrigin> assemble(const Lattice& lattice, std::span<const Vec> junction_offsets,
                                  std::span<const Stroke> strokes, std::span<const FittedStroke> fitted,
                                  Borders& borders);

}  // namespace mapbake::tracing
