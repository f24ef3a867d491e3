#pragma once

#include "mapbake/series/tiles.hpp"

namespace mapbake {

/// Throws UsageError if the page would replace somebody else's files.
void claim_tile_page(const Path& folder, const SeriesOptions& options);

/// Writes index.html and Leaflet into `folder`: a page that pans and zooms the pyramid with no network, and has the
/// legend and a list of the regions to go to.
void write_tile_page(const Path& folder, SceneMaker& maker, const Pyramid& pyramid);

}  // namespace mapbake
