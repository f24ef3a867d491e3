#pragma once

#include "sketch.hpp"

namespace mapbake::generator {

/// Grows the cores of a sketch, pixel by pixel, until they fill the bodies. Each province is connected, and the rest of
/// the map is 0.
RunImage draw_borders(const Bodies& bodies, const Sketch& sketch, const Ground& ground);

}  // namespace mapbake::generator
