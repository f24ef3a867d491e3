#pragma once

#include "mapbake/engines/engine_map.hpp"

namespace mapbake {

/// The largest texture that nearly every browser takes.
constexpr int preview_max_side = 4096;

/// One HTML page that needs no other file, and draws `map` in WebGL 2. The caller commits the file.
void write_preview(OutputFile& file, EngineMap& map, Compression compression);

}  // namespace mapbake
