#pragma once

// For programs written for 0.3, which know these by this path.
#include "mapbake/coloring/map_modes.hpp"
