#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mapbake/board/hexes.hpp"

namespace mapbake {

/// The hexes of a shape, in reading order. `text`, the content of `file`, has a mark for each: `#` or `x` for land, `~`
/// for sea and `.` for none. Its rows are either staggered like pointy hexes, or an upright grid (see `grid_place`).
/// Throws InputError.
std::vector<Hex> parse_shape(const std::string& file, std::string_view text, Orientation orientation);

}  // namespace mapbake
