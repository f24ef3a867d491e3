#include <algorithm>

#include "mapbake/core/disjoint_sets.hpp"
#include "mapbake/vector/trace/lattice.hpp"

namespace mapbake::tracing {
namespace {

int run_index(const RunImage& lookup, Point pixel) {
    const auto row = lookup.row(pixel.y);
    const auto run = std::partition_point(row.begin(), row.end(), [&](const Run& each) { return each.end <= pixel.x; });
    return static_cast<int>(&*run - lookup.runs().data());
}

/// Joins the pixels that touch at the shared corners of `arc`, and returns twice the area that the arc sweeps.
std::int64_t follow(const RunImage& lookup, const Lattice& lattice, int arc, DisjointSets& parts) {
    const auto steps = lattice.steps_of(arc);
    Point corner = lattice.borders.junctions[lattice.borders.arcs[arc].from];
    std::int64_t area = 0;
    Step previous = steps.back();
    for (const Step step : steps) {
        if ((step & shares_cell) != 0) {
            // The border bends round one pixel, and the two that flank that one are joined.
            const int flank = direction_of(step) == direction_of(previous + 1) ? step : step + 1;
            parts.join(run_index(lookup, corner + left_pixel(flank)),
                       run_index(lookup, corner + left_pixel(flank + 2)));
        }
        area += cross(offset_of(step), corner);
        corner = corner + offset_of(step);
        previous = step;
    }
    return area;
}

/// Where a ring turns: at the start of one of an arc's steps, counted along the arc, or else at its end.
struct Turn {
    int arc = 0;
    std::size_t step = 0;
    /// How many steps along the ring.
    int distance = 0;
};

/// The first turns of `ring`, and no more than five.
std::vector<Turn> first_turns(const Lattice& lattice, const Ring& ring) {
    std::vector<Turn> turns;
    turns.reserve(5);
    int direction = direction_of(lattice.first_direction(~ring.back()) + 2);
    int distance = 0;
    for (const ArcRef ref : ring) {
        const auto steps = lattice.steps_of(index_of(ref));
        for (std::size_t i = 0; i < steps.size(); ++i, ++distance) {
            const int next = direction_of(ref < 0 ? steps[steps.size() - 1 - i] + 2 : steps[i]);
            if (std::exchange(direction, next) != next)
                turns.push_back({index_of(ref), ref < 0 ? steps.size() - i : i, distance});
            if (turns.size() == 5) return turns;
        }
    }
    return turns;
}

}  // namespace

DisjointSets join_runs(const RunImage& lookup) {
    DisjointSets parts(lookup.runs().size());
    const Run* first = lookup.runs().data();
    for (int y = 1; y < lookup.height(); ++y) {
        const Run* above = lookup.row(y - 1).data();
        const Run* below = lookup.row(y).data();
        for_each_overlap(lookup.row(y - 1), lookup.row(y), [&](int /*start*/, int end, auto upper, auto lower) {
            if (upper == lower) parts.join(static_cast<int>(above - first), static_cast<int>(below - first));
            above += static_cast<int>(above->end == end);
            below += static_cast<int>(below->end == end);
        });
    }
    return parts;
}

void mark_rectangles(std::span<const Face> faces, Lattice& lattice) {
    lattice.is_rectangle_corner.resize(lattice.true_junctions);
    for (const Face& face : faces) {
        const std::vector<Turn> turns = first_turns(lattice, face.rings.front());
        if (turns.size() != 4) continue;
        const auto [narrow, wide] =
            std::minmax({turns[1].distance - turns[0].distance, turns[2].distance - turns[1].distance});
        if (narrow < 2 || wide < 3) continue;
        for (const Turn& turn : turns) {
            const Arc& arc = lattice.borders.arcs[turn.arc];
            const std::size_t step = turn.step % lattice.steps_of(turn.arc).size();
            if (step == 0 && arc.from < lattice.true_junctions) {
                lattice.is_rectangle_corner[turn.step == 0 ? arc.from : arc.to] = true;
            } else {
                lattice.steps[lattice.first_steps[turn.arc] + step] |= rectangle_corner;
            }
        }
    }
}

std::vector<Face> find_faces(const RunImage& lookup, const Lattice& lattice, DisjointSets parts) {
    std::vector<Face> faces;
    const Borders& borders = lattice.borders;
    const int arc_count = static_cast<int>(borders.arcs.size());
    std::vector<std::int64_t> areas(arc_count);
    std::vector<std::array<ArcRef, 4>> leaving(borders.junctions.size(), {no_arc, no_arc, no_arc, no_arc});
    for (int arc = 0; arc < arc_count; ++arc) {
        areas[arc] = follow(lookup, lattice, arc, parts);
        for (const ArcRef ref : {arc, ~arc}) leaving[borders.start_of(ref)].at(lattice.first_direction(ref)) = ref;
    }
    // The sharpest turn to the left keeps to the same face.
    const auto next_of = [&](ArcRef ref) {
        const auto& exits = leaving[borders.start_of(~ref)];
        int direction = lattice.first_direction(~ref) + 1;
        while (exits.at(direction_of(direction)) == no_arc) ++direction;
        return exits.at(direction_of(direction));
    };

    std::vector<bool> is_used(std::size_t{2} * arc_count);
    std::vector<int> face_of_part(lookup.runs().size(), -1);
    for (ArcRef first = -arc_count; first < arc_count; ++first) {
        const std::uint32_t id = first < 0 ? borders.arcs[~first].right : borders.arcs[first].left;
        if (id == outside || is_used[first + arc_count]) continue;
        Ring ring;
        std::int64_t area = 0;
        for (ArcRef ref = first; !is_used[ref + arc_count]; ref = next_of(ref)) {
            is_used[ref + arc_count] = true;
            ring.push_back(ref);
            area += ref < 0 ? -areas[~ref] : areas[ref];
        }
        const Point pixel = borders.junctions[borders.start_of(first)] + left_pixel(lattice.first_direction(first));
        int& face = face_of_part[parts.find(run_index(lookup, pixel))];
        if (face < 0) {
            face = static_cast<int>(faces.size());
            faces.push_back({id, {{}}});
        }
        (area > 0 ? faces[face].rings.front() : faces[face].rings.emplace_back()) = std::move(ring);
    }
    std::ranges::stable_sort(faces, {}, &Face::id);
    return faces;
}

}  // namespace mapbake::tracing
