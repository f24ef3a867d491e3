#pragma once

#include <vector>

#include "mapbake/vector/trace/smoothing.hpp"

namespace mapbake::tracing {

/// A point of the smoothed stroke, at a gate or at a pin. Curves start and end at these.
struct Waypoint {
    Point point;
    /// Of length 1. They differ only at a sharp pin.
    Vec arriving;
    Vec leaving;
    /// The grid corner in whose cell the stroke goes on from here.
    int cell = 0;
    /// Null at a gate.
    const Pin* pin = nullptr;
    /// How far a curve may pass to the left and to the right of the point, in pixels, and still be within the gate.
    float room_left = 0;
    float room_right = 0;
};

/// The waypoints of a stroke whose pins are placed. Straight lines from each to the next keep to the stroke's cells.
/// A stroke with no pins starts and ends at its first gate.
std::vector<Waypoint> sample_stroke(const Stroke& stroke, Smoother& smoother);

/// Whether the polygon `points`, from the waypoint `from` to `to`, passes through the stroke's gates and stays in its
/// share of each cell. Polygons for which this holds meet only at pins, and leave every pixel's centre on its side.
bool stays_in_cells(const Stroke& stroke, const Waypoint& from, const Waypoint& to, std::span<const Point> points);

}  // namespace mapbake::tracing
