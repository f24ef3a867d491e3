#include "mapbake/vector/geometry.hpp"

#include <algorithm>

namespace mapbake {
namespace {

int side_of(Point from, Point to, Point point) {
    const std::int64_t turn = cross(to - from, point - from);
    return static_cast<int>(turn > 0) - static_cast<int>(turn < 0);
}

bool lies_on(Point from, Point to, Point point) {
    return side_of(from, to, point) == 0 && dot(point - from, point - to) <= 0;
}

}  // namespace

void flatten(Point start, const Curve& curve, double tolerance, std::vector<Point>& points) {
    if (!curve.is_line()) {
        const auto [first, second, end] = curve;
        const Point bend_in = start - first * 2 + second;
        const Point bend_out = first - second * 2 + end;
        const double bend = std::sqrt(static_cast<double>(std::max(dot(bend_in, bend_in), dot(bend_out, bend_out))));
        const std::int64_t steps = std::min(static_cast<int>(std::sqrt(0.75 * bend / tolerance)) + 1, 1000);
        // From the lowest corner every term is positive, so that the division rounds alike wherever the curve lies.
        const Point origin{std::min({start.x, first.x, second.x, end.x}),
                           std::min({start.y, first.y, second.y, end.y})};
        const std::int64_t whole = steps * steps * steps;
        for (std::int64_t t = 1; t < steps; ++t) {
            const std::int64_t s = steps - t;
            const auto at = [&](int Point::*axis) {
                const int low = origin.*axis;
                const std::int64_t sum =
                    s * s * (s * (start.*axis - low) + 3 * t * (curve.first_handle.*axis - low)) +
                    t * t * (3 * s * (curve.second_handle.*axis - low) + t * (curve.end.*axis - low));
                return low + static_cast<int>((sum + whole / 2) / whole);
            };
            points.push_back({at(&Point::x), at(&Point::y)});
        }
    }
    points.push_back(curve.end);
}

double ring_area(std::span<const Point> ring) {
    std::int64_t twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i] - ring[0], ring[i - 1] - ring[0]);
    return static_cast<double>(twice) / (2.0 * units_per_pixel * units_per_pixel);
}

bool encloses(std::span<const Point> ring, Point point) {
    int winding = 0;
    Point from = ring.back();
    for (const Point to : ring) {
        if (lies_on(from, to, point)) return true;
        if ((from.y <= point.y) != (to.y <= point.y)) winding += side_of(from, to, point);
        from = to;
    }
    return winding != 0;
}

bool segments_meet(Point a, Point b, Point c, Point d) {
    if (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0) return true;
    return lies_on(a, b, c) || lies_on(a, b, d) || lies_on(c, d, a) || lies_on(c, d, b);
}

}  // namespace mapbake
