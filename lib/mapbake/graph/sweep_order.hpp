#pragma once

#include <vector>

#include "mapbake/graph/tangle.hpp"

namespace mapbake::trails {

/// The tangle's vertices, in an order that cuts few edges at a time. Empty if none is found within
/// `trail_limits::width`.
std::vector<int> choose_order(const Tangle& tangle, const Incidence& incidence);

}  // namespace mapbake::trails
