#pragma once

#include <algorithm>
#include <limits>

#include "mapbake/model/geometry.hpp"

namespace mapbake {

/// An upright rectangle. It starts empty, and then meets nothing.
struct Box {
    static constexpr double endless = std::numeric_limits<double>::infinity();

    double left = endless;
    double top = endless;
    double right = -endless;
    double bottom = -endless;

    void add(const Box& other) {
        *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                 std::max(bottom, other.bottom)};
    }
    void add(Vec point) { add(Box{point.x, point.y, point.x, point.y}); }

    [[nodiscard]] bool is_empty() const { return left > right; }
    [[nodiscard]] double width() const { return right - left; }
    [[nodiscard]] double height() const { return bottom - top; }
    [[nodiscard]] Vec center() const { return {(left + right) / 2, (top + bottom) / 2}; }
    [[nodiscard]] Box grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
    [[nodiscard]] Box moved(Vec by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
    [[nodiscard]] Box scaled(double by) const { return {left * by, top * by, right * by, bottom * by}; }
    [[nodiscard]] bool meets(const Box& other) const {
        return left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom;
    }

    bool operator==(const Box&) const = default;
};

}  // namespace mapbake
