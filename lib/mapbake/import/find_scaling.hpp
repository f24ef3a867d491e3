#pragma once

#include <optional>

#include "mapbake/core/runs.hpp"
#include "mapbake/model/box.hpp"

namespace mapbake {

/// The box, in the pixels of `after`, to which `before` must be scaled and moved for the most labels other than 0 to
/// fall on one of their size. Nothing if too few do.
std::optional<Box> find_scaling(const RunImage& before, const RunImage& after);

}  // namespace mapbake
