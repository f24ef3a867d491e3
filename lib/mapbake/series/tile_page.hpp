#pragma once

#include "mapbake/series/tiles.hpp"

namespace mapbake {

/// Throws now if the page would replace somebody else's files.
void check_tile_page(OutputFolder& folder);

/// Writes index.html and Leaflet into `folder`: a page that pans and zooms the pyramid with no network, and has the
/// legend and a list of the regions to go to.
void write_tile_page(OutputFolder& folder, SceneMaker& maker, const Pyramid& pyramid, Storage& storage);

}  // namespace mapbake
