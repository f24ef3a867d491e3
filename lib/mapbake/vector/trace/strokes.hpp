#pragma once

#include <vector>

#include "mapbake/vector/trace/lattice.hpp"

namespace mapbake::tracing {

/// A place where a stroke is fixed: a junction, or a real corner. Its point lies within the cell of that grid corner.
struct Pin {
    /// The grid corner, by its number along the stroke.
    int index = 0;
    /// The junction, with both sides of a seam under one number; -1 for a corner that is no junction.
    int junction = -1;
    /// Whether the curve may have a kink here. The ends of an open stroke are sharp.
    bool is_sharp = false;
    /// Whether the stroke turns here, so that it may bend more tightly than elsewhere.
    bool is_bend = false;
    /// Whether the stroke should be straight from here to the next pin.
    bool starts_line = false;
    /// Whether its offset is settled already.
    bool is_fixed = false;
    /// From the grid corner to the point, in pixels.
    Vec offset;
};

/// Arcs that run on through their junctions, and are smoothed as one curve.
struct Stroke {
    std::vector<ArcRef> arcs;
    std::vector<Step> steps;
    /// One more than the steps, in whole pixels. They run on past a seam.
    std::vector<Point> corners;
    /// In order. A closed stroke has either none, or one at each of its two ends, which are the same place.
    std::vector<Pin> pins;
    /// Whether it flows on from its end into its start.
    bool is_closed = false;

    [[nodiscard]] int size() const { return static_cast<int>(steps.size()); }
    [[nodiscard]] Vec point_of(const Pin& pin) const { return to_vec(corners[pin.index]) + pin.offset; }

    /// Sets the corners from the steps.
    void start_from(Point corner);
    /// A closed stroke as an open one, with `margin` more steps before its start and after its end.
    [[nodiscard]] Stroke unrolled(int margin) const;
};

/// The arcs inside the frame, chained where two leave a junction in nearly opposite directions.
std::vector<Stroke> make_strokes(const Lattice& lattice);

/// The junction that stands for `junction`: on a seam, the one on the map's left side.
int shared_junction(const Lattice& lattice, int junction);

}  // namespace mapbake::tracing
