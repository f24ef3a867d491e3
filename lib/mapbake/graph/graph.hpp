#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "mapbake/core/kind.hpp"
#include "mapbake/io/json_writer.hpp"
#include "mapbake/model/geometry.hpp"

/// A planar map as a graph: cells are its provinces, sites the junctions between them, and roads the borders.
/// Every link is mutual, and every list is sorted and has no repeats. Positions are in pixels, with y downwards.
namespace mapbake {

struct Cell {
    std::uint32_t id = 0;
    Kind kind = Kind::land;
    Vec center;
    std::span<const std::uint32_t> neighbors;
    std::span<const int> sites;
    std::span<const int> roads;
};

/// Its id is its index, and so is a road's.
struct Site {
    Vec position;
    std::span<const std::uint32_t> cells;
    std::span<const int> roads;
    /// The sites that are one road away.
    std::span<const int> neighbors;
};

/// The ids of the cells beside a road: two, or one at the rim of a board.
class RoadCells {
public:
    RoadCells() = default;
    RoadCells(std::uint32_t one, std::uint32_t other) : ids_{std::min(one, other), std::max(one, other)} {}

    [[nodiscard]] std::size_t size() const { return ids_[0] == ids_[1] ? 1 : 2; }
    [[nodiscard]] const std::uint32_t* begin() const { return ids_.data(); }
    [[nodiscard]] const std::uint32_t* end() const { return begin() + size(); }
    std::uint32_t operator[](std::size_t index) const { return ids_[index]; }

private:
    std::array<std::uint32_t, 2> ids_{};
};

struct Road {
    /// They are the same for a ring.
    std::array<int, 2> sites{};
    RoadCells cells;
    /// The roads that share a site with it.
    std::span<const int> neighbors;
    double length = 0;
};

/// The way that a road takes from its first site to its second.
struct RoadPath {
    /// The cell on its left.
    std::uint32_t left = 0;
    /// One, and another each time that it crosses the seam.
    std::vector<std::vector<Point>> lines;
};

/// It owns the lists that its cells, sites and roads show, so it can be moved but not copied.
class Graph {
public:
    Graph() = default;
    Graph(Graph&&) = default;
    Graph& operator=(Graph&&) = default;

    /// Fills in every other link from the roads' sites and cells, in linear time.
    void link();

    /// The place in `cells` of the one with this id. It takes constant time where ids have no gaps.
    [[nodiscard]] std::optional<std::size_t> find_cell(std::int64_t id) const;
    /// The id must be a cell's.
    [[nodiscard]] const Cell& cell(std::uint32_t id) const { return cells[*find_cell(id)]; }

    /// Sorted by id.
    std::vector<Cell> cells;
    std::vector<Site> sites;
    std::vector<Road> roads;
    /// One for each road, or none if all are straight.
    std::vector<RoadPath> paths;

private:
    /// All lists of one kind lie end to end: a vector for each would double the memory, and triple the time.
    std::array<std::vector<int>, 5> index_lists_;
    std::array<std::vector<std::uint32_t>, 2> id_lists_;
};

/// Writes `cells`, `sites` and `roads` into an object that is open. `add_to_cell` may write more members of each cell.
void write_graph(OutputFile& file, JsonWriter& json, const Graph& graph,
                 const std::function<void(JsonWriter&, std::size_t index)>& add_to_cell);

/// As a graph's file holds lengths.
inline double to_thousandths(double value) {
    return std::round(value * 1000) / 1000;
}

/// `[x, y]`, to a thousandth.
void write_position(JsonWriter& json, Vec position);

}  // namespace mapbake
