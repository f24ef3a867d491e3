#pragma once

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/import/shapes/features.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake::shapes {

/// Reads GeoJSON, also with a value on each line, TopoJSON, or Azgaar's JSON. Warns of whatever is no polygon. Throws
/// InputError, also if nothing is one.
ShapeFile read_shapes(const Path& path, Storage& storage, Diagnostics& diagnostics);

}  // namespace mapbake::shapes
