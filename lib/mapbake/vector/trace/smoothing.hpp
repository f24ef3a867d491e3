#pragma once

#include <vector>

#include "mapbake/vector/trace/strokes.hpp"

namespace mapbake::tracing {

/// No border crosses a gate farther than this from its middle, so that rounding cannot put it on a pixel's centre.
constexpr double widest_room = 0.498;

/// A smooth curve near the grid corners `first` to `last` of an open stroke, as one point for each of them.
/// It trades bending against the distance from the gates' middles (a Whittaker smoother).
class Smoother {
public:
    /// A quick first look, which ignores pins and may miss gates.
    const std::vector<Vec>& smooth_free(const Stroke& stroke, int first, int last);

    /// Passes through the pins, and is pulled into the gates that it would miss. It may still miss one by a little.
    const std::vector<Vec>& smooth_constrained(const Stroke& stroke, int first, int last);

    /// How far from its middle the curve should cross each gate of the last call, at most.
    [[nodiscard]] double room(int gate) const { return gates_[gate].room; }

    /// Scales down the resistance to bending, for a ring so small that it would shrink.
    void set_ring_size(int steps);

private:
    struct Gate {
        Vec middle;
        Vec target;
        double weight = 1;
        double room = 0;
    };
    /// One row of the banded system's triangular factor, beside its diagonal.
    struct Row {
        double next = 0;
        double after_next = 0;
    };

    void prepare(const Stroke& stroke, int first, int last);
    void weigh_gates(const Stroke& stroke, int first, int last);
    void solve(const Stroke& stroke, int first, std::span<const Pin> pins);
    bool pull_into_gates(const Stroke& stroke, int first);

    double softness_ = 1;
    std::vector<Gate> gates_;
    /// The cost of bending at each grid corner, with a spare one at each end.
    std::vector<double> bending_;
    std::vector<Row> rows_;
    std::vector<Vec> points_;
    /// For each gate, where its straight run ends.
    std::vector<int> run_ends_;
    /// Room for the gates that a curve missed.
    std::vector<int> missed_;
};

/// The pins of `stroke` from the grid corner `first` to `last`.
std::span<const Pin> pins_between(const Stroke& stroke, int first, int last);

}  // namespace mapbake::tracing
