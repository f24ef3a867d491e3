#pragma once

#include "mapbake/core/runs.hpp"
#include "mapbake/model/world.hpp"

namespace mapbake {

/// The rivers of a picture on which they are painted in any colour, as `read_rivers` gives them, all of one width.
/// The ground is its commonest colour, any that fills wide areas, and those of `world`'s provinces if it was painted
/// over their image. A blend counts as what it has more of. `colors` is from `read_province_colors`.
RunImage find_painted_rivers(const RunImage& colors, const World& world);

}  // namespace mapbake
