#pragma once

#include "mapbake/engines/engine_map.hpp"

namespace mapbake {

enum class Engine { godot, unity, bevy };

constexpr const char* engine_description_file = "map.json";

struct EngineFileOptions {
    Compression compression = Compression::fast;
    /// Whether to replace files that were changed since the last export, or that no export wrote.
    bool force = false;
};

/// Writes the textures with their import settings, map.json, the shader and a script into `folder`. Files that would
/// not change are not touched. Throws InputError, having changed nothing, if someone else's file is in the way.
void write_engine_files(const Path& folder, EngineMap& map, Engine engine, const EngineFileOptions& options = {});

}  // namespace mapbake
