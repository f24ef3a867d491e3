#pragma once

#include "mapbake/import/areas.hpp"

namespace mapbake {

/// Cuts in two those of `cores` that may have leaked through a gap of up to 4 pixels in a line. `areas` are what the
/// cores grew into. The parts of one core get the same `origin`. False if nothing was cut.
bool cut_at_gaps(Cores& cores, const Areas& areas);

}  // namespace mapbake
