#pragma once

#include "mapbake/model/borders.hpp"
#include "mapbake/textures/textures.hpp"

namespace mapbake {

/// All that a finished map is drawn from.
struct MapParts {
    Textures textures;
    World world;
    Borders borders;
};

}  // namespace mapbake
