#pragma once

#include <array>
#include <vector>

#include "mapbake/vector/borders.hpp"
#include "mapbake/vector/triangulate.hpp"

/// Triangles for engines, in pixels. They run anticlockwise as seen on the map.
namespace mapbake {

struct Mesh {
    struct Vertex {
        Vec position;
        Vec uv;
        /// A fill's province and 0; or the provinces on a ribbon's left and right.
        std::array<std::uint32_t, 2> ids{};
    };

    std::vector<Vertex> vertices;
    std::vector<Triangle> triangles;
};

/// Adds the face's polygon. Its uv runs from 0 to 1 across the map, so it can sample the map's textures.
void add_fill(Mesh& mesh, const Borders& borders, const Face& face);

/// Adds a strip of `width` along a border, with mitred or bevelled joins and rounded ends. u is the distance along it,
/// and v runs from 0 on its left to 1 on its right.
void add_ribbon(Mesh& mesh, const Borders& borders, int arc, double width);

}  // namespace mapbake
