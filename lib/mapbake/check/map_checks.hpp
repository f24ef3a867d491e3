#pragma once

#include "mapbake/check/finding.hpp"
#include "mapbake/world/reading.hpp"

namespace mapbake {

/// What the finished world and its image show to be wrong, beyond the warnings of reading it. All are warnings so far.
Findings check_map(const Reading& reading);

}  // namespace mapbake
