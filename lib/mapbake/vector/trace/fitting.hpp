#pragma once

#include <vector>

#include "mapbake/vector/trace/waypoints.hpp"

namespace mapbake::tracing {

/// One curve of a stroke, and the waypoint at which it ends.
struct Fit {
    Curve curve;
    int waypoint = 0;
};

/// Few curves, joined smoothly, that follow `course` and end at each of its pins.
///
/// `slack` is empty, or says how far the curves may stray at each waypoint, in pixels. A curve whose waypoints have no
/// slack keeps to its cells. For the others that is not checked.
std::vector<Fit> fit_curves(const Stroke& stroke, std::span<const Waypoint> course, std::span<const float> slack);

}  // namespace mapbake::tracing
