#pragma once

#include <array>
#include <span>
#include <vector>

#include "mapbake/model/geometry.hpp"

namespace mapbake {

/// Indices of three points, with the inside on the left.
using Triangle = std::array<std::uint32_t, 3>;

/// Triangles that cover a face exactly, with no points but its own. `points` holds its rings one after another, each
/// with the inside on its left and without its first point again; `ring_ends` says where each stops. The rings must
/// not touch.
std::vector<Triangle> triangulate(std::span<const Point> points, std::span<const std::size_t> ring_ends);

}  // namespace mapbake
