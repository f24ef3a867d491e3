#pragma once

#include <vector>

#include "mapbake/vector/trace/strokes.hpp"

namespace mapbake::tracing {

/// Finds the corners and straight stretches of `strokes`, and gives each pin its place: where the curves and lines that
/// meet there would cross, as far as its cell allows. Returns the offset of each junction, by `shared_junction`.
std::vector<Vec> place_pins(const Lattice& lattice, std::vector<Stroke>& strokes);

/// Calls `visit(first, last)` for each stretch of an open stroke from one sharp pin to the next, with their numbers.
template <class Visit>
void for_each_smooth_stretch(const Stroke& stroke, const Visit& visit) {
    for (std::size_t first = 0, last = 1; last < stroke.pins.size(); ++last) {
        if (stroke.pins[last].is_sharp) visit(std::exchange(first, last), last);
    }
}

/// Enough steps round a closed stroke for its smoothing to forget where it started.
constexpr int unrolled_margin = 20;

}  // namespace mapbake::tracing
