#pragma once

#include "mapbake/compute/device.hpp"
#include "mapbake/core/picture.hpp"
#include "mapbake/render/view.hpp"
#include "mapbake/scene/scene.hpp"

namespace mapbake {

/// The scene in rgb8, or in rgba8 if its sea is transparent. `scene` must outlive the picture.
Picture render(const Scene& scene, const View& view, Device& device);

/// How far from a province a change to its palette entry shows, in source pixels.
double shading_reach(const Style& style, double scale);

}  // namespace mapbake
