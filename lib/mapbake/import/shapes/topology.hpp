#pragma once

#include "mapbake/import/shapes/feature_reader.hpp"

namespace mapbake::shapes {

/// A layer for each object of a TopoJSON file. Throws InputError.
std::vector<Layer> read_topology(const JsonValue& root, Omissions& omissions);

}  // namespace mapbake::shapes
