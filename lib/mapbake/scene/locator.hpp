#pragma once

#include <string>
#include <vector>

#include "mapbake/model/map_data.hpp"
#include "mapbake/scene/view.hpp"

/// Locator maps: some countries, picked out and framed.
namespace mapbake {

/// For each id of the map's palette, whether it is in one of the regions or countries that `names` mean. A name is a
/// key or a tag, or else a full name, in any letter case. Throws UsageError for one that means nothing, and, unless it
/// `may_be_landless`, for one that has no land.
std::vector<bool> provinces_of(const MapData& map, const std::vector<std::string>& names, bool may_be_landless = false);

/// A frame around the chosen provinces, with their surroundings and without their far, small outposts. It reaches
/// across the seam if that is shorter. Throws UsageError if they have no pixels.
Crop frame_around(const RunImage& lookup, bool wrap, const std::vector<bool>& is_chosen);

}  // namespace mapbake
