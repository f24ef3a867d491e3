#pragma once

#include <functional>

#include "mapbake/core/picture.hpp"
#include "mapbake/model/palette.hpp"

namespace mapbake {

/// The picture that `draw` makes of a palette, in rgba8 with its sea transparent. `draw` is called twice, with the sea
/// black and with it white. What differs is how much of the sea shows, so nothing that draws need know of transparency.
Picture with_transparent_sea(const Palette& palette, const std::function<Picture(const Palette&)>& draw);

}  // namespace mapbake
