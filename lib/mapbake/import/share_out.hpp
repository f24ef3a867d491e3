#pragma once

#include "mapbake/import/cores.hpp"

namespace mapbake {

/// Gives every pixel to a core, of which one must be within `reach`: to the one that it is reached from across the
/// least of other shades. So a line is split along the middle of its ink, to a fraction of a pixel, and a blend goes to
/// the side that it has more of. Differences of up to `tolerance` hardly count. Each core's pixels are connected.
RunImage share_out(const Drawing& drawing, const Cores& cores, int reach, int tolerance);

}  // namespace mapbake
