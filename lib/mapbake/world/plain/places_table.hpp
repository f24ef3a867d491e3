#pragma once

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/runs.hpp"
#include "mapbake/io/table_file.hpp"
#include "mapbake/model/world.hpp"

namespace mapbake {

/// places.csv. A place with no position gets a pixel well inside its province, and one with no province gets that of
/// its pixel. One with no rank comes after all that have one. `colors` is the world's image, from
/// `read_province_colors`. Warns of rows for unknown provinces, and throws InputError for a bad table.
std::vector<Place> read_places(const TableFile& file, const World& world, const RunImage& colors,
                               Diagnostics& diagnostics);

}  // namespace mapbake
