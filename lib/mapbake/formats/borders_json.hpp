#pragma once

#include "mapbake/model/borders.hpp"
#include "mapbake/storage/output_file.hpp"
#include "mapbake/storage/storage.hpp"

/// borders.json, which docs/vector.md describes.
namespace mapbake {

void write_borders(OutputFile& file, const Borders& borders);

/// Throws InputError unless every index is in range, every ring is closed, and every arc is in its provinces' rings.
Borders load_borders(const Path& path, Storage& storage);

}  // namespace mapbake
