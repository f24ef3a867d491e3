#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "mapbake/core/disjoint_sets.hpp"
#include "mapbake/core/runs.hpp"
#include "mapbake/model/borders.hpp"

/// Borders as they run along the edges of pixels, from one corner of the grid to the next.
///
/// Each such step crosses a *gate*: the line from the centre of the pixel on its left to the centre of the one on its
/// right. Around each corner lies its *cell*, the square whose corners are four pixel centres. A curve that goes from
/// cell to cell through the gates leaves every pixel's centre on the side where it belongs.
namespace mapbake::tracing {

/// A direction (0 east, 1 south, 2 west, 3 north), and flags for the corner that it leaves.
using Step = std::uint8_t;

/// Two pixels of one province that touch at this corner are joined, so two borders pass through its cell.
constexpr Step shares_cell = 4;
/// This is a corner of a province that is a rectangle.
constexpr Step rectangle_corner = 8;

constexpr int direction_of(int step) {
    return step & 3;
}

/// In whole pixels.
constexpr Point offset_of(int step) {
    constexpr std::array<Point, 4> offsets{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return offsets[direction_of(step)];
}

struct Lattice {
    /// Everything but the curves and the faces. Its junctions are corners of the grid, in whole pixels, and in reading
    /// order but for the last ones: those only give a ring a place to start.
    Borders borders;
    int true_junctions = 0;
    /// For each true junction: whether it is a `rectangle_corner`.
    std::vector<bool> is_rectangle_corner;
    std::vector<Step> steps;
    std::vector<std::size_t> first_steps{0};

    [[nodiscard]] std::span<const Step> steps_of(int arc) const {
        return {steps.data() + first_steps[arc], steps.data() + first_steps[arc + 1]};
    }
    /// The direction in which `ref` leaves its start.
    [[nodiscard]] int first_direction(ArcRef ref) const {
        return ref < 0 ? direction_of(steps_of(~ref).back() + 2) : direction_of(steps_of(ref).front());
    }
    /// The first true junction that is not before `corner`.
    [[nodiscard]] int junction_at(Point corner) const;
    [[nodiscard]] bool has_junction_at(Point corner) const {
        const int junction = junction_at(corner);
        return junction < true_junctions && borders.junctions[junction] == corner;
    }
};

Lattice walk_lattice(const RunImage& lookup, bool wrap);

/// The offset, from a corner, of the pixel on the left of a step that leaves it.
constexpr Point left_pixel(int step) {
    constexpr std::array<Point, 4> pixels{{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}}};
    return pixels[direction_of(step)];
}

/// The sets of runs that touch along an edge, by their numbers in the lookup.
DisjointSets join_runs(const RunImage& lookup);

/// Sorted by id. `parts` is what `join_runs` gave.
std::vector<Face> find_faces(const RunImage& lookup, const Lattice& lattice, DisjointSets parts);

/// Flags the corners of those of `faces` that are upright rectangles, but for specks and hairs. Beside a neighbour
/// that is one pixel out of line, nothing else tells such a side from a shallow slope.
void mark_rectangles(std::span<const Face> faces, Lattice& lattice);

}  // namespace mapbake::tracing
