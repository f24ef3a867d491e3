#include "mapbake/model/geometry.hpp"

#include <algorithm>
#include <array>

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
        const int steps = std::min(static_cast<int>(std::sqrt(0.75 * bend / tolerance)) + 1, 1000);
        // From the lowest corner every term is a positive whole number, so that the division rounds alike wherever the
        // curve lies.
        const Point origin{std::min({start.x, first.x, second.x, end.x}),
                           std::min({start.y, first.y, second.y, end.y})};
        const std::array controls{to_vec(start - origin), to_vec(first - origin) * 3, to_vec(second - origin) * 3,
                                  to_vec(end - origin)};
        const int whole = steps * steps * steps;
        const Vec half = to_vec({whole / 2, whole / 2});
        for (int step = 1; step < steps; ++step) {
            const double t = step;
            const double s = steps - step;
            const Vec sum =
                (controls[0] * s + controls[1] * t) * (s * s) + (controls[3] * t + controls[2] * s) * (t * t) + half;
            points.push_back(origin + Point{static_cast<int>(sum.x / whole), static_cast<int>(sum.y / whole)});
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
