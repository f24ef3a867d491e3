#pragma once

#include "geography.hpp"

namespace mapbake::generator {

/// Gives each pixel of a river to the nearest province on its banks, and removes the rivers, which are the last places.
/// Returns a mask of where they were. Neighbours are not brought up to date.
RunImage share_out_rivers(Geography& geography);

}  // namespace mapbake::generator
