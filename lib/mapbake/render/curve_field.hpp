#pragma once

#include <functional>

#include "mapbake/model/borders.hpp"
#include "mapbake/raster/field.hpp"
#include "mapbake/render/view.hpp"

namespace mapbake {

/// A distance field like `distance_field`'s, where d is the distance from a pixel's centre to the nearest curve between
/// provinces whose `label_of` differs. d and the radius are in source pixels. The borders say whether the map wraps.
Picture curve_field(const Borders& borders, const std::function<std::uint32_t(std::uint32_t id)>& label_of,
                    const View& view, const FieldOptions& options, Device& device);

}  // namespace mapbake
