#pragma once

#include "mapbake/compute/device.hpp"
#include "mapbake/core/picture.hpp"
#include "mapbake/scene/scene.hpp"
#include "mapbake/scene/view.hpp"

namespace mapbake {

/// The scene in rgb8, or in rgba8 if its sea is transparent. `scene` must outlive the picture.
Picture render(const Scene& scene, const View& view, Device& device, const Ink& caption = no_ink);

/// How far from a province a change to its palette entry shows, in source pixels.
double shading_reach(const Style& style, double scale);

}  // namespace mapbake
