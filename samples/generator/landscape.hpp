#pragma once

#include "geography.hpp"
#include "mapbake/io/file.hpp"

namespace mapbake::generator {

/// Writes heightmap.bmp and rivers.bmp: ranges of hills that rise from the coasts, and the rivers that drain them.
void write_landscape(const Path& folder, const Geography& geography, const Recipe& recipe);

}  // namespace mapbake::generator
