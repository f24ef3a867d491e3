#pragma once

#include "mapbake/vector/trace/assembly.hpp"

namespace mapbake::tracing {

/// Replaces the curves of `borders`, which must be the lossless ones, with simpler ones that stray by up to `tolerance`
/// pixels. Wherever those would cross, pass over a junction or shrink a ring too far, the tolerance is lowered until
/// they do not; at none, they are the lossless curves again.
void simplify_borders(const Lattice& lattice, std::span<const Vec> junction_offsets, std::span<const Stroke> strokes,
                      std::span<const std::vector<Waypoint>> courses, double tolerance, Borders& borders);

}  // namespace mapbake::tracing
