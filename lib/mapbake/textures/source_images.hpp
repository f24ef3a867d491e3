#pragma once

#include <optional>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/runs.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/raster/ground.hpp"
#include "mapbake/storage/storage.hpp"

/// The pictures besides the provinces: rivers, heights and textures, in whatever form people saved them.
namespace mapbake {

/// Each pixel's index in the games' river palette, or `no_river`. A file with no palette is read by its colours. Throws
/// InputError if it is not of this size, or is mostly river.
RunImage read_rivers(const Path& path, int width, int height, Storage& storage);

/// Nothing if the world has none, or, with a warning, if the picture is unusable: the rest of a map does without it.
/// A plain source's rivers may also be painted in any one colour.
std::optional<RunImage> rivers_of(const World& world, Diagnostics& diagnostics, Storage& storage);
Path heightmap_of(const World& world, Diagnostics& diagnostics, Storage& storage);

/// A heightmap in gray8 or gray16. Of colours, the green counts.
std::unique_ptr<RowSource> open_heightmap(const Path& path, Storage& storage);

/// The textures and hills that `style` asks for. `heightmap` is the game's, or empty.
Ground load_ground(const Style& style, const Path& heightmap, int width, int height, bool wrap, Storage& storage);

}  // namespace mapbake
