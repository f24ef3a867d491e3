#pragma once

#include "mapbake/import/drawing.hpp"

namespace mapbake {

/// How far from flat a picture's areas are, from a few strips of it.
struct PictureNoise {
    /// How far it moves a channel of 2x2 pixels; 0 if there is none.
    int tolerance = 0;
    /// Shades are mixed from dots of a few colours, and show only once the picture is blurred.
    bool is_dithered = false;
};

/// What a picture without noise is allowed, if it is shaded.
constexpr int least_tolerance = 4;

PictureNoise measure_noise(const Drawing& drawing);

/// Whether shades change by slight steps over a good part of the picture, as in a gradient.
bool is_shaded(const Drawing& drawing);

}  // namespace mapbake
