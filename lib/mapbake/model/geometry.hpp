#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

/// Coordinates start at the map's top left corner, and y grows downwards. Left and right are as seen on the map.
namespace mapbake {

/// A position in pixels, or a direction.
struct Vec {
    double x = 0;
    double y = 0;

    friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec operator*(Vec a, double factor) { return {a.x * factor, a.y * factor}; }
};

inline double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive if `b` points to the right of `a`.
inline double cross(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}

inline double length(Vec a) {
    return std::sqrt(dot(a, a));
}

/// Zero stays zero.
inline Vec unit(Vec a) {
    const double size = length(a);
    return size > 0 ? a * (1 / size) : a;
}

inline Vec to_the_right(Vec a) {
    return {-a.y, a.x};
}

/// Stored positions are whole thousandths of a pixel. Tests on them are exact, and decimal text holds them without
/// loss.
constexpr int units_per_pixel = 1000;

struct Point {
    int x = 0;
    int y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, int factor) { return {a.x * factor, a.y * factor}; }
    bool operator==(const Point&) const = default;
};

inline std::int64_t dot(Point a, Point b) {
    return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}

inline std::int64_t cross(Point a, Point b) {
    return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
}

/// The same numbers, whatever their unit.
inline Vec to_vec(Point point) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}
inline Vec in_pixels(Point point) {
    return to_vec(point) * (1.0 / units_per_pixel);
}

inline Point to_point(Vec pixels) {
    const auto nearest = [](double value) {
        return static_cast<int>(value * units_per_pixel + (value < 0 ? -0.5 : 0.5));
    };
    return {nearest(pixels.x), nearest(pixels.y)};
}

/// A cubic Bézier curve from wherever the one before it ended. A straight line has both handles at its end.
struct Curve {
    Point first_handle;
    Point second_handle;
    Point end;

    static Curve line_to(Point end) { return {end, end, end}; }
    [[nodiscard]] bool is_line() const { return first_handle == end && second_handle == end; }
    /// The same curve, from its end back to `start`.
    [[nodiscard]] Curve reversed(Point start) const {
        return is_line() ? line_to(start) : Curve{second_handle, first_handle, start};
    }
};

/// How far the polygons that are exported may lie from their curves. Tracing checks those very polygons.
constexpr double polygon_tolerance = 0.05 * units_per_pixel;

/// Appends points that follow `curve` to within `tolerance` units, without its start. They are the same whichever way
/// the curve runs.
void flatten(Point start, const Curve& curve, double tolerance, std::vector<Point>& points);

/// In square pixels; positive if the ring has its inside on its left. The last point may repeat the first.
double ring_area(std::span<const Point> ring);

/// Whether `point` is enclosed by the ring, or lies on it.
bool encloses(std::span<const Point> ring, Point point);

/// Whether two segments have any point in common.
bool segments_meet(Point a, Point b, Point c, Point d);

}  // namespace mapbake
