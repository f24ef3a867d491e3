#pragma once

#include "mapbake/scene/map_parts.hpp"

namespace mapbake {

/// Reads a bake folder, and traces it if it has to. `tolerance` is as `current_borders` takes it. The world is left
/// empty unless it `is_described`, and the rivers and heights unless `style` shows them.
MapParts load_map_parts(const Path& folder, const Style& style, std::optional<double> tolerance, bool is_described);

}  // namespace mapbake
