#pragma once

#include <array>
#include <functional>
#include <vector>

#include "mapbake/model/borders.hpp"
#include "mapbake/model/box.hpp"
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

/// A piece of a `Primitive`, in single precision.
struct MeshPiece {
    struct Vertex {
        std::array<float, 2> position;
        std::array<float, 2> uv;
    };
    /// The vertices up to `end` have these ids.
    struct Owner {
        std::size_t end = 0;
        std::array<std::uint32_t, 2> ids{};
    };

    std::vector<Vertex> vertices;
    std::vector<Owner> owners;
    /// Numbered within the piece, whose first vertex is number `first` of the whole.
    std::vector<Triangle> triangles;
    std::uint32_t first = 0;
    Box box;
};

/// A mesh that may be of a whole map, and so is made in parallel and held in small pieces.
struct Primitive {
    /// `add` puts the item at an index below `count` into a mesh.
    Primitive(std::size_t count, const std::function<void(Mesh&, std::size_t index)>& add);

    std::vector<MeshPiece> pieces;
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    Box box;
};

}  // namespace mapbake
