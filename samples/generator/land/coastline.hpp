#pragma once

#include <optional>

#include "mapbake/core/runs.hpp"

/// Land that is drawn as its outline alone.
namespace mapbake::generator {

/// Whether what is set in the mask is mostly long, thin strokes.
bool is_line_drawing(const RunImage& ink);

/// The ink and the land that it encloses. The area with most of the picture's edge is sea, and each further line lies
/// between land and water. Nothing if the lines enclose little.
std::optional<RunImage> fill_coastline(const RunImage& ink);

}  // namespace mapbake::generator
