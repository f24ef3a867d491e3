#pragma once

#include "mapbake/core/runs.hpp"
#include "mapbake/import/shapes/frame.hpp"

namespace mapbake::shapes {

/// Gives each pixel the label of the feature that holds its centre, or 0. Where polygons overlap, the smaller lies on
/// top, or else the later. Throws InputError past `most_crossings`.
RunImage rasterize(const std::vector<Feature>& features, const std::vector<std::uint32_t>& labels, const Frame& frame);

}  // namespace mapbake::shapes
