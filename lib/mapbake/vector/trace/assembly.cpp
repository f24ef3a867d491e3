#include "mapbake/vector/trace/assembly.hpp"

#include <algorithm>

namespace mapbake::tracing {
namespace {

/// Consecutive fits of one stroke.
struct Share {
    int stroke = -1;
    std::size_t first = 0;
    std::size_t end = 0;
};

/// A ring that was opened at a corner inside an arc has that arc in two shares: at its end, and then at its start.
struct ArcSource {
    std::array<Share, 2> shares;
    bool is_reversed = false;
};

std::vector<ArcSource> find_sources(std::size_t arc_count, std::span<const Stroke> strokes,
                                    std::span<const FittedStroke> fitted) {
    std::vector<ArcSource> sources(arc_count);
    for (std::size_t stroke = 0; stroke < strokes.size(); ++stroke) {
        const auto& ends = fitted[stroke].arc_ends;
        for (std::size_t i = 0; i < ends.size(); ++i) {
            const ArcRef ref = strokes[stroke].arcs[i];
            ArcSource& source = sources[index_of(ref)];
            source = {{Share{static_cast<int>(stroke), i == 0 ? 0 : ends[i - 1], ends[i]}, source.shares[0]}, ref < 0};
        }
    }
    return sources;
}

/// Moves the share's curves to start `at`, and returns where they end.
Point append_share(const Share& share, const FittedStroke& stroke, bool is_reversed, Point at,
                   std::vector<Curve>& curves, std::vector<CurveOrigin>& origins) {
    for (std::size_t step = share.first; step < share.end; ++step) {
        const std::size_t i = is_reversed ? share.end - 1 - (step - share.first) : step;
        const Point start = i == 0 ? stroke.start : stroke.fits[i - 1].curve.end;
        const Curve curve = is_reversed ? stroke.fits[i].curve.reversed(start) : stroke.fits[i].curve;
        const Point shift = at - (is_reversed ? stroke.fits[i].curve.end : start);
        at = curve.end + shift;
        curves.push_back({curve.first_handle + shift, curve.second_handle + shift, at});
        origins.push_back({share.stroke, static_cast<int>(i), shift});
    }
    return at;
}

}  // namespace

FittedStroke fit_stroke(const Stroke& stroke, std::span<const Waypoint> course, std::span<const float> slack) {
    FittedStroke fitted{course.front().point, fit_curves(stroke, course, slack)};
    for (std::size_t i = 0; i < fitted.fits.size(); ++i) {
        const Pin* pin = course[fitted.fits[i].waypoint].pin;
        if (i + 1 == fitted.fits.size() || (pin != nullptr && pin->junction >= 0)) fitted.arc_ends.push_back(i + 1);
    }
    return fitted;
}

std::vector<CurveOrigin> assemble(const Lattice& lattice, std::span<const Vec> junction_offsets,
                                  std::span<const Stroke> strokes, std::span<const FittedStroke> fitted,
                                  Borders& borders) {
    for (int junction = 0; junction < lattice.true_junctions; ++junction) {
        borders.junctions[junction] = lattice.borders.junctions[junction] * units_per_pixel +
                                      to_point(junction_offsets[shared_junction(lattice, junction)]);
    }
    borders.curves.clear();
    borders.first_curves.assign(1, 0);
    std::vector<CurveOrigin> origins;
    std::size_t most_curves = std::ranges::count(borders.arcs, outside, &Arc::right);
    for (const FittedStroke& stroke : fitted) most_curves += stroke.fits.size();
    borders.curves.reserve(most_curves);
    origins.reserve(most_curves);
    const auto sources = find_sources(borders.arcs.size(), strokes, fitted);
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const Arc& arc = borders.arcs[index];
        const auto& [shares, is_reversed] = sources[index];
        if (arc.right == outside) {
            borders.curves.push_back(Curve::line_to(borders.junctions[arc.to]));
            borders.first_curves.push_back(borders.curves.size());
            origins.emplace_back();
            continue;
        }
        if (arc.from >= lattice.true_junctions) borders.junctions[arc.from] = fitted[shares[0].stroke].start;
        Point at = borders.junctions[arc.from];
        for (const Share& share : {shares.at(is_reversed ? 1 : 0), shares.at(is_reversed ? 0 : 1)}) {
            if (share.stroke >= 0)
                at = append_share(share, fitted[share.stroke], is_reversed, at, borders.curves, origins);
        }
        borders.first_curves.push_back(borders.curves.size());
    }
    return origins;
}

}  // namespace mapbake::tracing
