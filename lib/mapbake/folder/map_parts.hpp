#pragma once

#include <optional>

#include "mapbake/scene/map_parts.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

/// Reads a lookup.png, or any image whose colours are labels.
Lookup load_lookup(const Path& path, Storage& storage = Storage::unrecorded());

/// Reads a bake folder, and traces it if it has to. `tolerance` is as `current_borders` takes it. The world is left
/// empty unless it `is_described`, and the rivers and heights unless `style` shows them.
MapParts load_map_parts(const Path& path, const Style& style, std::optional<double> tolerance, bool is_described,
                        Storage& storage = Storage::unrecorded());

}  // namespace mapbake
