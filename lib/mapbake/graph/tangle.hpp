#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mapbake/graph/trail.hpp"

/// The hard part of `longest_trail`: a 2-edge-connected component, called a tangle. It stays connected when any one
/// edge is taken out.
namespace mapbake::trails {

/// The edges at each vertex.
class Incidence {
public:
    struct Way {
        int edge = 0;
        int to = 0;
    };

    Incidence(std::size_t vertex_count, std::span<const Edge> edges);

    /// An edge from the vertex to itself comes once.
    [[nodiscard]] std::span<const Way> at(int vertex) const {
        return {ways_.data() + starts_[vertex], ways_.data() + starts_[vertex + 1]};
    }

private:
    std::vector<int> starts_;
    std::vector<Way> ways_;
};

struct Tangle {
    std::vector<Vec> positions;
    /// For each vertex, the lengths of the two longest trails that leave the tangle there by different edges.
    std::vector<std::array<int, 2>> tails;
    std::vector<Edge> edges;
};

struct TangleTrail {
    /// With its tails.
    int length = 0;
    /// In no order.
    std::vector<int> edges;
    /// The vertices where it takes a tail. One that comes twice takes both of its own.
    std::vector<int> exits;
};

/// Finds trails by dynamic programming over a sweep. A partial trail is known only by which of the cut edges it uses,
/// how it has joined them so far, and how many ends it has spent: a trail is a connected set of edges with at most two
/// odd vertices.
class TangleSweep {
public:
    /// Counts its work in `steps`. This and `longest` throw InputError past `trail_limits`.
    TangleSweep(const Tangle& tangle, std::int64_t& steps);

    /// The longest of those that start at `start`, or anywhere if that is -1.
    TangleTrail longest(int start);

private:
    const Tangle& tangle_;
    Incidence incidence_;
    std::vector<int> order_;
    std::int64_t& steps_;
};

}  // namespace mapbake::trails
