#pragma once

#include <bit>
#include <memory>
#include <span>
#include <vector>

#include "mapbake/core/numbers.hpp"
#include "mapbake/model/box.hpp"

namespace mapbake {

/// Paths of lines and cubic curves. A fill closes each path, and covers whatever they wind around.
class Outline {
public:
    /// A curve is two handles and then its end.
    enum class Role : std::uint8_t { start, line_end, handle, curve_end };
    struct Node {
        Vec at;
        Role role = Role::start;
    };

    void move_to(Vec point) { add(point, Role::start); }
    void line_to(Vec point) { add(point, Role::line_end); }
    void curve_to(Vec first_handle, Vec second_handle, Vec end) {
        add(first_handle, Role::handle);
        add(second_handle, Role::handle);
        add(end, Role::curve_end);
    }
    void add_polygon(std::span<const Vec> corners);
    void add_rectangle(const Box& box, double corner_radius = 0);
    void add_circle(Vec center, double radius) {
        add_rectangle(Box{center.x, center.y, center.x, center.y}.grown(radius), radius);
    }

    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] const Box& box() const { return box_; }
    /// Equal for equal outlines.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

private:
    void add(Vec point, Role role) {
        nodes_.push_back({point, role});
        box_.add(point);
        fingerprint_ =
            scramble(fingerprint_ + static_cast<std::uint64_t>(role) + std::bit_cast<std::uint64_t>(point.x)) ^
            std::bit_cast<std::uint64_t>(point.y);
    }

    std::vector<Node> nodes_;
    Box box_;
    std::uint64_t fingerprint_ = 0;
};

using OutlinePtr = std::shared_ptr<const Outline>;

inline OutlinePtr share(Outline outline) {
    return std::make_shared<const Outline>(std::move(outline));
}

inline OutlinePtr rectangle_of(const Box& box, double corner_radius = 0) {
    Outline outline;
    outline.add_rectangle(box, corner_radius);
    return share(std::move(outline));
}

/// Where an outline's origin goes, and where its x axis of length 1 points: a move, a turn and a scaling.
struct Pose {
    Vec origin;
    Vec axis{1, 0};

    [[nodiscard]] Vec place(Vec point) const { return origin + axis * point.x + to_the_right(axis) * point.y; }
    [[nodiscard]] Box place(const Box& box) const {
        if (box.is_empty()) return box;
        const Vec center = place(box.center());
        const Vec half = Vec{std::abs(axis.x) * box.width() + std::abs(axis.y) * box.height(),
                             std::abs(axis.y) * box.width() + std::abs(axis.x) * box.height()} *
                         0.5;
        return {center.x - half.x, center.y - half.y, center.x + half.x, center.y + half.y};
    }
};

/// What a round pen of `width` covers along `outline`, as polygons to fill. They lie within `tolerance` of the truth.
Outline stroked(const Outline& outline, double width, double tolerance);

}  // namespace mapbake
