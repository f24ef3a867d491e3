#pragma once

#include "mapbake/core/runs.hpp"
#include "mapbake/model/borders.hpp"

/// The tracer turns the staircases between labels into shared curves. Its stages are in trace/, in this order:
///
/// 1. lattice.hpp follows the pixels' edges into arcs and junctions, and faces.cpp joins the arcs into rings and faces.
///    The topology is then final. Each step along an edge crosses a *gate*, the line between the two pixels' centres.
///    A curve that passes through all of its gates keeps every pixel in its province, and crosses no other.
/// 2. strokes.hpp chains arcs that run straight on through a junction into *strokes*, to be smoothed as one curve.
/// 3. pinning.hpp places the *pins*, the points that a stroke must pass through: its junctions, and the corners that
///    corners.hpp detects by digital line recognition (straight_run.hpp).
/// 4. smoothing.hpp smooths each stroke between its pins, and waypoints.hpp samples the result at every gate and pin.
///    These *waypoints* are the stroke's *course*.
/// 5. fitting.hpp covers a course with few Béziers. Each is a least-squares fit (curve_fit.hpp), and is kept only if
/// its
///    polygon passes through the gates, in integer arithmetic.
/// 6. assembly.hpp cuts the strokes' curves back into arcs.
/// 7. With a tolerance, simplify.hpp fits again with that much slack, and backs off wherever conflicts.hpp finds a
/// fault.
///
/// Stages 4 and 5 take the strokes in parallel.
namespace mapbake {

struct TraceOptions {
    static constexpr double max_tolerance = 32;

    bool wrap = false;
    /// How far, in pixels, a curve may stray to be simpler. At 0 every pixel's centre stays inside its own province.
    double tolerance = 0;
};

/// Smooth borders between the labels of `lookup`. Throws UsageError for a tolerance out of range.
Borders trace(const RunImage& lookup, const TraceOptions& options = {});

}  // namespace mapbake
