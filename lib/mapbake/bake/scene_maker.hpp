#pragma once

// For programs written for 0.3, which know these by this path.
#include "mapbake/folder/map_parts.hpp"
#include "mapbake/scene/scene_maker.hpp"
