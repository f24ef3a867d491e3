#pragma once

#include "mapbake/engines/engine_map.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/storage/output_folder.hpp"

namespace mapbake {

enum class Engine { godot, unity, bevy };

constexpr const char* engine_description_file = "map.json";

/// Files that would not change are not touched, so that the engine does not import them again.
FolderRules engine_folder_rules(bool is_forced);

/// Writes the textures with their import settings, map.json, the shader and a script, and removes what an earlier
/// export wrote and this one does not.
void write_engine_files(OutputFolder& assets, EngineMap& map, Engine engine,
                        Compression compression = Compression::fast);

}  // namespace mapbake
