#pragma once

#include "mapbake/compute/device.hpp"
#include "mapbake/core/picture.hpp"

namespace mapbake {

struct UpscaleOptions {
    static constexpr int max_scale = 8;

    int scale = 2;
    /// Treats colours as ids: every output pixel is a copy of a source pixel, and every source pixel keeps at least
    /// one.
    bool keeps_ids = false;
};

/// Enlarges an rgb8 or rgba8 image from 2 to 8 times, turning staircases into slopes. kernels/upscale.cl has the rules.
Picture upscale(RowSource& source, const UpscaleOptions& options, Device& device);

}  // namespace mapbake
