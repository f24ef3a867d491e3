#pragma once

#include "mapbake/import/shapes/features.hpp"

namespace mapbake::shapes {

constexpr double full_turn = 360;

/// Adds whole turns to longitudes, so that no edge jumps across the date line. A ring that goes round the globe is
/// closed through a pole.
void unwrap_longitudes(Polygon& polygon);

struct Longitudes {
    double west = 0;
    double span = 0;
};

/// The least that holds all of the unwrapped shapes. If that is most of the globe, it is a full turn from the meridian
/// near the date line that cuts the least land.
Longitudes find_longitudes(const ShapeFile& file);

}  // namespace mapbake::shapes
