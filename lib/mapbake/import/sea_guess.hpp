#pragma once

#include "mapbake/import/import_picture.hpp"

namespace mapbake {

/// Sets the kinds of the provinces that look like water: large blue ones that reach the picture's edge, or failing
/// those, transparent ones, or a blank one around all the others. Water that is small and cut off is a lake.
void guess_water(ImportedPicture& picture);

}  // namespace mapbake
