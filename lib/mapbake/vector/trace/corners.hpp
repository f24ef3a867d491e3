#pragma once

#include "mapbake/vector/trace/strokes.hpp"

namespace mapbake::tracing {

/// Adds a sharp pin at each real corner of `stroke`: where two straight stretches meet at an angle that a smooth curve
/// could not show. A closed stroke with a corner is turned to start there, and becomes an open one.
void mark_corners(Stroke& stroke);

}  // namespace mapbake::tracing
