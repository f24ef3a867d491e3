#pragma once

#include "mapbake/compute/device.hpp"
#include "mapbake/core/picture.hpp"
#include "mapbake/raster/palette.hpp"
#include "mapbake/raster/style.hpp"
#include "mapbake/render/view.hpp"
#include "mapbake/vector/borders.hpp"

namespace mapbake {

/// The shaded map in rgb8, drawn from the curves. `palette` must cover every id.
Picture render(const Borders& borders, const Palette& palette, const Style& style, const View& view, Device& device);

/// For `choose_device`; it holds for a field of curves too.
double render_gpu_saving(const View& view);

}  // namespace mapbake
