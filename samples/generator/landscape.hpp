#pragma once

#include "geography.hpp"
#include "mapbake/storage/output_folder.hpp"

namespace mapbake::generator {

/// Writes heightmap.bmp and rivers.bmp: ranges of hills that rise from the coasts, and the rivers that drain them.
void write_landscape(OutputFolder& folder, const Geography& geography, const Recipe& recipe);

}  // namespace mapbake::generator
