#pragma once

#include "land.hpp"
#include "mapbake/storage/output_folder.hpp"
#include "politics.hpp"

namespace mapbake::generator {

/// Writes heightmap.png, if the land has heights.
void write_heightmap(OutputFolder& folder, const Land& land);

/// Writes rivers.png, if the mask has any.
void write_rivers(OutputFolder& folder, const RunImage& rivers);

/// Writes the world into `folder` as a plain source. The province image comes last.
void write_plain_folder(OutputFolder& folder, const Geography& geography, const Politics& politics);

}  // namespace mapbake::generator
