#pragma once

#include <string>
#include <string_view>

#include "mapbake/raster/ground.hpp"
#include "mapbake/scene/view.hpp"

namespace mapbake::svg {

/// A `<g>` with this `id`, of embedded pictures of the ground's layers on water or on land. Nothing if there are none.
std::string ground_layer(std::string_view id, const Ground& ground, bool on_water, const View& view);

}  // namespace mapbake::svg
