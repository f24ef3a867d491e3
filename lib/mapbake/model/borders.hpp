#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mapbake/model/geometry.hpp"

namespace mapbake {

/// What lies beyond the map's frame.
constexpr std::uint32_t outside = UINT32_MAX;

/// A stretch of border between two junctions, or a whole ring. It is stored once, for the provinces on both sides.
struct Arc {
    int from = 0;
    int to = 0;
    std::uint32_t left = 0;
    /// `outside` along the frame, which runs with the map on its left.
    std::uint32_t right = 0;
    /// Along the seam of a map that wraps: the province on the far side, which may be `left` again.
    std::uint32_t across = outside;

    /// Who is really next to `left` here: `outside` at the map's edge, and `left` itself where it spans the seam.
    [[nodiscard]] std::uint32_t neighbour() const { return right != outside ? right : across; }
    [[nodiscard]] bool is_border() const { return neighbour() != outside && neighbour() != left; }
};

/// An arc's index, or `~index` for the arc run backwards, as in TopoJSON.
using ArcRef = int;
constexpr ArcRef no_arc = INT32_MIN;

constexpr int index_of(ArcRef ref) {
    return ref < 0 ? ~ref : ref;
}

/// Arcs end to end, with the inside on their left.
using Ring = std::vector<ArcRef>;

/// One connected part of a province. Its first ring is its outline, and the others are its holes.
struct Face {
    std::uint32_t id = 0;
    std::vector<Ring> rings;
};

/// A map as a planar topology. Its faces cover the frame exactly. Arcs meet only at junctions, and that holds for their
/// polygons at `polygon_tolerance` too.
struct Borders {
    int width = 0;
    int height = 0;
    bool wrap = false;
    /// How far, in pixels, the curves were allowed to stray. At 0 every pixel's centre is inside its own province.
    double tolerance = 0;
    /// The fingerprint of the lookup that was traced.
    std::uint64_t source = 0;

    std::vector<Point> junctions;
    std::vector<Arc> arcs;
    /// Sorted by id.
    std::vector<Face> faces;
    /// Every arc's curves, in the order of the arcs.
    std::vector<Curve> curves;
    std::vector<std::size_t> first_curves{0};

    [[nodiscard]] std::span<const Curve> curves_of(int arc) const {
        return {curves.data() + first_curves[arc], curves.data() + first_curves[arc + 1]};
    }
    [[nodiscard]] int start_of(ArcRef ref) const { return ref < 0 ? arcs[~ref].to : arcs[ref].from; }

    /// Calls `visit(start, curve)` along `ref`, in its direction.
    template <class Visit>
    void for_each_curve(ArcRef ref, const Visit& visit) const {
        const auto own = curves_of(index_of(ref));
        const Point first = junctions[arcs[index_of(ref)].from];
        for (std::size_t step = 0; step < own.size(); ++step) {
            const std::size_t i = ref < 0 ? own.size() - 1 - step : step;
            const Point start = i == 0 ? first : own[i - 1].end;
            ref < 0 ? visit(own[i].end, own[i].reversed(start)) : visit(start, own[i]);
        }
    }

    /// The corners of the polygon along `refs`, which lie end to end. A ring's last point repeats its first.
    [[nodiscard]] std::vector<Point> polygon(std::span<const ArcRef> refs) const {
        std::size_t curve_count = 0;
        for (const ArcRef ref : refs) curve_count += curves_of(index_of(ref)).size();
        std::vector<Point> points;
        points.reserve(8 * curve_count);  // few need more
        points.push_back(junctions[start_of(refs.front())]);
        for (const ArcRef ref : refs)
            for_each_curve(ref,
                           [&](Point start, const Curve& curve) { flatten(start, curve, polygon_tolerance, points); });
        return points;
    }
    [[nodiscard]] std::vector<Point> polygon(ArcRef ref) const { return polygon(std::span(&ref, 1)); }
};

}  // namespace mapbake
