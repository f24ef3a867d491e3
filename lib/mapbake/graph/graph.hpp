#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "mapbake/core/kind.hpp"
#include "mapbake/io/json_writer.hpp"
#include "mapbake/vector/geometry.hpp"

/// A planar map as a graph: cells are its provinces, sites the junctions between them, and roads the borders.
/// Every link is mutual, and every list is sorted and has no repeats. Positions are in pixels, with y downwards.
namespace mapbake {

struct Cell {
    std::uint32_t id = 0;
    Kind kind = Kind::land;
    Vec center;
    std::vector<std::uint32_t> neighbors;
    std::vector<int> sites;
    std::vector<int> roads;
};

/// Its id is its index, and so is a road's.
struct Site {
    Vec position;
    std::vector<std::uint32_t> cells;
    std::vector<int> roads;
    /// The sites that are one road away.
    std::vector<int> neighbors;
};

struct Road {
    /// They are the same for a ring.
    std::array<int, 2> sites{};
    std::vector<std::uint32_t> cells;
    /// The roads that share a site with it.
    std::vector<int> neighbors;
    double length = 0;
};

struct Graph {
    /// Sorted by id.
    std::vector<Cell> cells;
    std::vector<Site> sites;
    std::vector<Road> roads;

    /// Fills in every other link from the roads' sites and cells.
    void link();
};

/// Writes `cells`, `sites` and `roads` into an object that is open. `add_to_cell` may write more members of each cell.
void write_graph(OutputFile& file, JsonWriter& json, const Graph& graph,
                 const std::function<void(JsonWriter&, std::size_t index)>& add_to_cell);

/// `[x, y]`, to a thousandth.
void write_position(JsonWriter& json, Vec position);

}  // namespace mapbake
