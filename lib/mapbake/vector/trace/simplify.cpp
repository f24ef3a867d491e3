#include "mapbake/vector/trace/simplify.hpp"

#include <algorithm>

#include "mapbake/core/parallel.hpp"
#include "mapbake/vector/trace/conflicts.hpp"
#include "mapbake/vector/trace/pinning.hpp"

namespace mapbake::tracing {
namespace {

/// The share of the tolerance that goes to evening the course out. The rest goes to fitting fewer curves to it.
constexpr double evening_share = 0.45;

/// The points of `course` after a blur. The ends and the pins stay.
std::vector<Vec> blurred(std::span<const Waypoint> course, double tolerance) {
    std::vector<Vec> points;
    points.reserve(course.size());
    for (const Waypoint& waypoint : course) points.push_back(in_pixels(waypoint.point));
    const int passes = std::min(static_cast<int>(tolerance * (4 + 3 * tolerance)) + 1, 150);
    for (int pass = 0; pass < passes; ++pass) {
        Vec previous = points.front();
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const Vec mean = (previous + points[i] + points[i + 1]) * (1.0 / 3);
            previous = std::exchange(points[i], course[i].pin != nullptr ? points[i] : mean);
        }
    }
    return points;
}

/// `course`, moved towards its blur as far as each waypoint's tolerance allows.
std::vector<Waypoint> low_passed(const Stroke& stroke, std::span<const Waypoint> course,
                                 std::span<const float> tolerances, double tolerance) {
    const std::vector<Vec> goals = blurred(course, tolerance);
    std::vector<Waypoint> even(course.begin(), course.end());
    for (std::size_t i = 0; i < even.size(); ++i) {
        const Vec way = goals[i] - in_pixels(course[i].point);
        const double allowed = evening_share * tolerances[i];
        // A soft limit, which leaves no kink where it starts to bind.
        if (allowed > 0)
            even[i].point = course[i].point + to_point(way * (allowed / std::sqrt(allowed * allowed + dot(way, way))));
    }
    const std::size_t last = even.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        if (tolerances[i] == 0) continue;
        const auto reach = [&](std::size_t from, std::size_t to) {
            return unit(in_pixels(even[to].point - even[from].point));
        };
        const Vec behind = i > 0 ? reach(i - (i > 1 && even[i - 1].pin == nullptr ? 2 : 1), i) : reach(last - 1, last);
        const Vec ahead = i < last ? reach(i, i + (i + 1 < last && even[i + 1].pin == nullptr ? 2 : 1)) : reach(0, 1);
        const bool is_sharp =
            (even[i].pin != nullptr && even[i].pin->is_sharp) || (!stroke.is_closed && (i == 0 || i == last));
        even[i].arriving = is_sharp ? behind : unit(behind + ahead);
        even[i].leaving = is_sharp ? ahead : even[i].arriving;
    }
    return even;
}

class Simplifier {
public:
    Simplifier(std::span<const Stroke> strokes, std::span<const std::vector<Waypoint>> courses, double tolerance,
               Borders& borders)
        : strokes_(strokes),
          courses_(courses),
          tolerance_(tolerance),
          borders_(borders),
          junctions_(borders),
          fitted_(strokes.size()),
          is_stale_(strokes.size(), 1) {
        for (const auto& course : courses) tolerances_.emplace_back(course.size(), static_cast<float>(tolerance));
        for_each_ring([&](const Ring& ring) { true_areas_.push_back(ring_area(borders.polygon(ring))); });
    }

    void simplify(const Lattice& lattice, std::span<const Vec> junction_offsets) {
        for (int round = 0; std::ranges::count(is_stale_, 1) > 0; ++round) {
            for_each_in_batches(strokes_.size(), [&](std::size_t index, int /*worker*/) { refit(index); });
            origins_ = assemble(lattice, junction_offsets, strokes_, fitted_, borders_);
            std::vector<bool> is_faulty(borders_.curves.size());
            for (const std::size_t curve : find_crossings(borders_)) is_faulty[curve] = true;
            mark_jumps(is_faulty);
            mark_shrunken_rings(is_faulty);
            std::ranges::fill(is_stale_, 0);
            for (std::size_t curve = 0; curve < is_faulty.size(); ++curve) {
                if (is_faulty[curve]) tighten(origins_[curve], round);
            }
        }
    }

private:
    template <class Visit>
    void for_each_ring(const Visit& visit) const {
        for (const Face& face : borders_.faces) std::ranges::for_each(face.rings, visit);
    }

    void refit(std::size_t index) {
        if (is_stale_[index] == 0) return;
        std::vector<float> slack = tolerances_[index];
        for (float& each : slack) each *= static_cast<float>(1 - evening_share);
        fitted_[index] = fit_stroke(
            strokes_[index], low_passed(strokes_[index], courses_[index], tolerances_[index], tolerance_), slack);
    }

    [[nodiscard]] std::pair<int, int> waypoints_of(const CurveOrigin& origin) const {
        const auto& fits = fitted_[origin.stroke].fits;
        return {origin.fit == 0 ? 0 : fits[origin.fit - 1].waypoint, fits[origin.fit].waypoint};
    }

    /// Without crossing anything, a curve can still pass on the wrong side of a whole island.
    void mark_jumps(std::vector<bool>& is_faulty) const {
        std::vector<Point> swept;
        for (std::size_t curve = 0; curve < origins_.size(); ++curve) {
            const CurveOrigin& origin = origins_[curve];
            if (origin.stroke < 0 || is_stale_[origin.stroke] == 0) continue;
            const FittedStroke& stroke = fitted_[origin.stroke];
            swept.assign(1, origin.fit == 0 ? stroke.start : stroke.fits[origin.fit - 1].curve.end);
            flatten(swept.front(), stroke.fits[origin.fit].curve, polygon_tolerance, swept);
            const std::array ends{swept.front() + origin.shift, swept.back() + origin.shift};
            const auto [first, last] = waypoints_of(origin);
            for (int i = last; i >= first; --i) swept.push_back(courses_[origin.stroke][i].point);
            for (Point& point : swept) point = point + origin.shift;
            if (junctions_.has_any_in(swept, ends)) is_faulty[curve] = true;
        }
    }

    /// This also catches a ring that has turned inside out.
    void mark_shrunken_rings(std::vector<bool>& is_faulty) const {
        std::size_t number = 0;
        for_each_ring([&](const Ring& ring) {
            const double true_area = true_areas_[number++];
            const auto is_new = [&](ArcRef ref) {
                const int stroke = origins_[borders_.first_curves[index_of(ref)]].stroke;
                return stroke >= 0 && is_stale_[stroke] != 0;
            };
            if (std::ranges::none_of(ring, is_new) || ring_area(borders_.polygon(ring)) / true_area > 0.6) return;
            for (const ArcRef ref : ring) {
                for (std::size_t curve = borders_.first_curves[index_of(ref)];
                     curve < borders_.first_curves[index_of(ref) + 1]; ++curve)
                    is_faulty[curve] = true;
            }
        });
    }

    void tighten(const CurveOrigin& origin, int round) {
        if (origin.stroke < 0) return;
        // Each change can cause another fault nearby, so patience runs out.
        const float factor = round < 8 ? 0.45F : 0;
        const auto [first, last] = waypoints_of(origin);
        for (float& tolerance : std::span(tolerances_[origin.stroke]).subspan(first, last - first + 1)) {
            if (tolerance > 0) is_stale_[origin.stroke] = 1;
            tolerance = tolerance * factor < 0.15F ? 0 : tolerance * factor;
        }
    }

    std::span<const Stroke> strokes_;
    std::span<const std::vector<Waypoint>> courses_;
    double tolerance_;
    Borders& borders_;
    JunctionGrid junctions_;
    std::vector<double> true_areas_;
    std::vector<std::vector<float>> tolerances_;
    std::vector<FittedStroke> fitted_;
    std::vector<CurveOrigin> origins_;
    /// Whether a stroke's tolerances have changed since its last fit; during a round, whether it was just fitted.
    std::vector<std::uint8_t> is_stale_;
};

}  // namespace

void simplify_borders(const Lattice& lattice, std::span<const Vec> junction_offsets, std::span<const Stroke> strokes,
                      std::span<const std::vector<Waypoint>> courses, double tolerance, Borders& borders) {
    Simplifier(strokes, courses, tolerance, borders).simplify(lattice, junction_offsets);
}

}  // namespace mapbake::tracing
