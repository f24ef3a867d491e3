#pragma once

#include "mapbake/import/cores.hpp"

namespace mapbake {

/// The cores of a noisy picture: connected pixels that change slowly, and stay within `tolerance` of their mean in
/// every channel. Those that are thin, or have under `least_pixels`, are left out. Where that leaves a stretch
/// without any, rough ones are sought there. `tolerance` is raised for a texture between lines.
Cores find_calm_cores(const Drawing& drawing, int& tolerance, int least_pixels);

}  // namespace mapbake
