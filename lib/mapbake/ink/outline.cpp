#include "mapbake/ink/outline.hpp"

#include <array>

namespace mapbake {
namespace {

/// How far along its tangents the handles of a quarter circle lie.
constexpr double circle_handle = 0.5523;

void add_flat_curve(std::vector<Vec>& points, Vec first, Vec second, Vec end, double tolerance) {
    const Vec start = points.back();
    const double bend = std::max(length(start - first * 2 + second), length(first - second * 2 + end));
    const int steps = std::min(static_cast<int>(std::sqrt(0.75 * bend / tolerance)) + 1, 200);
    for (int step = 1; step <= steps; ++step) {
        const double t = static_cast<double>(step) / steps;
        const double s = 1 - t;
        points.push_back(start * (s * s * s) + first * (3 * s * s * t) + second * (3 * s * t * t) + end * (t * t * t));
    }
}

/// Goes out along a path's left side and comes back along its right.
class Pen {
public:
    Pen(Outline& out, double radius, double tolerance)
        : out_(out), radius_(radius), straight_(std::max(1 - 4 * tolerance / radius, 0.5)) {}

    void draw(std::vector<Vec>& path) {
        const auto repeats =
            std::unique(path.begin(), path.end(), [](Vec a, Vec b) { return dot(a - b, a - b) < 1e-12; });
        path.erase(repeats, path.end());
        if (path.size() == 1) return out_.add_circle(path[0], radius_);
        out_.move_to(path[0] + side(path[0], path[1]) * radius_);
        follow(path);
        std::ranges::reverse(path);
        follow(path);
    }

private:
    static Vec side(Vec from, Vec to) { return to_the_right(unit(from - to)); }

    void follow(std::span<const Vec> path) {
        Vec before = side(path[0], path[1]);
        for (std::size_t i = 1; i + 1 < path.size(); ++i) {
            const Vec after = side(path[i], path[i + 1]);
            if (dot(before, after) >= straight_) {
                out_.line_to(path[i] + unit(before + after) * radius_);
            } else {
                out_.line_to(path[i] + before * radius_);
                // On the inside of a bend, a detour through the corner keeps the winding from turning negative.
                cross(before, after) >= 0 ? swing(path[i], before, after) : out_.line_to(path[i]);
                out_.line_to(path[i] + after * radius_);
            }
            before = after;
        }
        out_.line_to(path.back() + before * radius_);
        swing(path.back(), before, before * -1);
        out_.line_to(path.back() - before * radius_);
    }

    /// The points between two directions, turning right by at most half a turn.
    void swing(Vec center, Vec from, Vec to) {
        if (dot(from, to) >= straight_) return;
        const Vec middle = unit(to_the_right(from - to));
        swing(center, from, middle);
        out_.line_to(center + middle * radius_);
        swing(center, middle, to);
    }

    Outline& out_;
    double radius_;
    /// The cosine of the widest turn that needs no rounding.
    double straight_;
};

}  // namespace

void Outline::add_polygon(std::span<const Vec> corners) {
    move_to(corners.back());
    for (const Vec corner : corners) line_to(corner);
}

void Outline::add_rectangle(const Box& box, double corner_radius) {
    const std::array<Vec, 4> corners{
        {{box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}, {box.left, box.top}}};
    if (corner_radius == 0) return add_polygon(corners);
    Vec way{corner_radius, 0};
    move_to(corners.back() + way);
    for (const Vec corner : corners) {
        const Vec next = to_the_right(way);
        line_to(corner - way);
        curve_to(corner - way * (1 - circle_handle), corner + next * (1 - circle_handle), corner + next);
        way = next;
    }
}

Outline stroked(const Outline& outline, double width, double tolerance) {
    Outline result;
    Pen pen(result, width / 2, tolerance);
    std::vector<Vec> path;
    const auto nodes = outline.nodes();
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].role == Outline::Role::start) path.clear();
        if (nodes[i].role == Outline::Role::handle) {
            add_flat_curve(path, nodes[i].at, nodes[i + 1].at, nodes[i + 2].at, tolerance);
            i += 2;
        } else {
            path.push_back(nodes[i].at);
        }
        if (i + 1 == nodes.size() || nodes[i + 1].role == Outline::Role::start) pen.draw(path);
    }
    return result;
}

}  // namespace mapbake
