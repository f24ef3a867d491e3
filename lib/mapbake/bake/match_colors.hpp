#pragma once

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/runs.hpp"
#include "mapbake/world/world.hpp"

namespace mapbake {

/// Each pixel's province id, from the world's province image. A colour that no province has gives id 0 and a warning
/// with its count and position. A painted colour that several have goes to the first, with a warning.
RunImage make_lookup(const World& world, Diagnostics& diagnostics);

/// The same for an image that the caller supplies. `name` is what messages call it.
RunImage make_lookup(const World& world, RowSource& image, const std::string& name, Diagnostics& diagnostics);

}  // namespace mapbake
