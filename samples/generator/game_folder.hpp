#pragma once

#include "geography.hpp"
#include "mapbake/storage/output_folder.hpp"
#include "politics.hpp"

namespace mapbake::generator {

/// Writes the world into `folder`, in the layout of Europa Universalis IV. The province image comes last, since no
/// tool takes a folder without it for a whole world.
void write_game_folder(OutputFolder& folder, const Geography& geography, const Politics& politics);

}  // namespace mapbake::generator
