#pragma once

#include "mapbake/scene/view.hpp"

namespace mapbake {

/// For `choose_device`, when curves are drawn or measured in this view.
double render_gpu_saving(const View& view);

}  // namespace mapbake
