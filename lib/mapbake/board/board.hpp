#pragma once

#include <string>
#include <vector>

#include "mapbake/core/color.hpp"
#include "mapbake/graph/graph.hpp"

namespace mapbake {

/// The highest number that a cell may have.
constexpr int highest_roll = 1000;

struct Resource {
    std::string name;
    Rgb color;
};

/// What was dealt to a cell.
struct Tile {
    /// Its index in the board's resources, or -1.
    int resource = -1;
    /// The roll on which it yields, or 0.
    int number = 0;

    bool operator==(const Tile&) const = default;
};

/// A graph to play on: a hex board's or a traced map's.
struct Board {
    Graph graph;
    /// In pixels.
    int width = 0;
    int height = 0;
    std::vector<Resource> resources;
    /// One for each of the graph's cells, in their order.
    std::vector<Tile> tiles;
    /// Likewise the tags of their owners, on a map that has any.
    std::vector<std::string> owners;

    [[nodiscard]] const Tile& tile(std::uint32_t cell) const { return tiles[*graph.find_cell(cell)]; }
};

}  // namespace mapbake
