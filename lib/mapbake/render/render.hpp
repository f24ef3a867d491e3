#pragma once

#include "mapbake/compute/device.hpp"
#include "mapbake/core/picture.hpp"
#include "mapbake/render/view.hpp"
#include "mapbake/scene/scene.hpp"

namespace mapbake {

/// The scene in rgb8, or in rgba8 if its sea is transparent. `scene` must outlive the picture.
Picture render(const Scene& scene, const View& view, Device& device);

}  // namespace mapbake
