#pragma once

#include "geography.hpp"
#include "mapbake/io/file.hpp"
#include "politics.hpp"

namespace mapbake::generator {

/// Writes the world into `folder`, in the layout of Europa Universalis IV.
void write_game_folder(const Path& folder, const Geography& geography, const Politics& politics);

}  // namespace mapbake::generator
