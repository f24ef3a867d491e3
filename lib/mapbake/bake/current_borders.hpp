#pragma once

#include <optional>

#include "mapbake/bake/textures.hpp"
#include "mapbake/vector/borders.hpp"

namespace mapbake {

/// Whether `borders` were traced from `lookup`.
bool belong_together(const Borders& borders, const Lookup& lookup);

/// The folder's borders.json, if that was traced from `lookup`, and with `tolerance` where one is asked for. Otherwise
/// a fresh trace, which is not saved. Where only the lookup has changed, the fresh one keeps the file's tolerance.
Borders current_borders(const Path& folder, const Lookup& lookup, std::optional<double> tolerance = std::nullopt);

}  // namespace mapbake
