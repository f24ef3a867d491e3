#pragma once

#include "mapbake/io/file.hpp"
#include "mapbake/model/borders.hpp"

/// borders.json, which docs/vector.md describes.
namespace mapbake {

void save_borders(const Borders& borders, const Path& path);

/// Throws InputError unless every index is in range, every ring is closed, and every arc is in its provinces' rings.
Borders load_borders(const Path& path);

}  // namespace mapbake
