#pragma once

#include <string>
#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/storage/storage.hpp"
#include "mapbake/world/read_options.hpp"

namespace mapbake {

/// Reads a game folder and the mods on top of it, or a plain source: an image and any of its tables,
/// or a folder that holds those. What the game would accept is at most a warning; the rest throws InputError.
World read_world(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics,
                 Storage& storage = Storage::unrecorded());

/// What `ReadOptions::game` may be.
std::vector<std::string> known_games();

}  // namespace mapbake
