#include "mapbake/vector/trace.hpp"

#include <fmt/core.h>

#include "mapbake/core/error.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/vector/trace/pinning.hpp"
#include "mapbake/vector/trace/simplify.hpp"

namespace mapbake {

Borders trace(const RunImage& lookup, const TraceOptions& options) {
    using namespace tracing;
    if (!(options.tolerance >= 0 && options.tolerance <= TraceOptions::max_tolerance)) {
        throw UsageError(fmt::format("the tolerance must be from 0 to {} pixels", TraceOptions::max_tolerance));
    }
    Lattice lattice;
    DisjointSets parts(0);
    parallel_invoke({[&] { lattice = walk_lattice(lookup, options.wrap); }, [&] { parts = join_runs(lookup); }});
    Borders borders = lattice.borders;
    borders.faces = find_faces(lookup, lattice, std::move(parts));
    mark_rectangles(borders.faces, lattice);
    borders.tolerance = options.tolerance;
    borders.source = lookup.fingerprint();

    std::vector<Stroke> strokes = make_strokes(lattice);
    const std::vector<Vec> junction_offsets = place_pins(lattice, strokes);
    std::vector<FittedStroke> fitted(strokes.size());
    std::vector<std::vector<Waypoint>> courses(options.tolerance > 0 ? strokes.size() : 0);
    std::vector<Smoother> smoothers(thread_count());
    for_each_in_batches(strokes.size(), [&](std::size_t index, int worker) {
        std::vector<Waypoint> course = sample_stroke(strokes[index], smoothers[worker]);
        fitted[index] = fit_stroke(strokes[index], course);
        if (options.tolerance > 0) {
            courses[index] = std::move(course);
        } else {
            strokes[index] = {.arcs = std::move(strokes[index].arcs)};  // the rest is most of a trace's memory
        }
    });
    assemble(lattice, junction_offsets, strokes, fitted, borders);
    if (options.tolerance > 0)
        simplify_borders(lattice, junction_offsets, strokes, courses, options.tolerance, borders);
    return borders;
}

}  // namespace mapbake
