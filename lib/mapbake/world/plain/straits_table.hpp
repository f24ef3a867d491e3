#pragma once

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/io/table_file.hpp"
#include "mapbake/model/world.hpp"

namespace mapbake {

/// straits.csv. Warns of rows for unknown provinces, and throws InputError for a bad table.
std::vector<Strait> read_straits(const TableFile& file, const World& world, Diagnostics& diagnostics);

}  // namespace mapbake
