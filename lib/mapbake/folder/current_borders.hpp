#pragma once

#include <optional>

#include "mapbake/model/borders.hpp"
#include "mapbake/textures/textures.hpp"

namespace mapbake {

/// Whether `borders` were traced from `lookup`.
bool belong_together(const Borders& borders, const Lookup& lookup);

/// The folder's borders.json, if it has one.
std::optional<Borders> saved_borders(const Path& folder, Storage& storage = Storage::unrecorded());

/// `saved`, if it was traced from `lookup`, and with `tolerance` where one is asked for. Otherwise a fresh trace. Where
/// only the lookup has changed, the fresh one keeps the saved tolerance.
Borders current_borders(std::optional<Borders> saved, const Lookup& lookup,
                        std::optional<double> tolerance = std::nullopt);

}  // namespace mapbake
