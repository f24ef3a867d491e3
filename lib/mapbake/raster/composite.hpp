#pragma once

#include "mapbake/compute/device.hpp"
#include "mapbake/core/picture.hpp"
#include "mapbake/model/palette.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/raster/ground.hpp"

namespace mapbake {

/// A distance field of the lookup's size, in gray8 or gray16.
struct FieldSource {
    RowSource& rows;
    int radius = 32;
    /// Whether it measures to the borders themselves, and not to the centres of the pixels beyond them.
    bool is_to_curves = false;
};

struct CompositeInputs {
    const RunImage& lookup;
    /// Must cover every id in the lookup.
    const Palette& palette;
    /// Of `region_labels(lookup, palette)`.
    FieldSource region_field;
    /// Read only if a province line is wider than the pixels that touch its border.
    FieldSource province_field;
    bool wrap = false;
    Ground ground;
};

/// The shaded map, at the lookup's size: in rgb8, or in rgba8 if its sea is transparent.
Picture composite(CompositeInputs inputs, const Style& style, Device& device);

}  // namespace mapbake
