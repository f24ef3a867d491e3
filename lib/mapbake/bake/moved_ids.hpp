#pragma once

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/model/world.hpp"

namespace mapbake {

/// Warns if provinces of the world.json at `earlier` have other ids in `world`: saves and scripts may rely on them.
/// It says nothing if that file is missing, damaged, or of another map.
void warn_of_moved_ids(const World& world, const Path& earlier, Diagnostics& diagnostics);

}  // namespace mapbake
