#pragma once

#include <algorithm>
#include <vector>

#include "mapbake/model/borders.hpp"
#include "mapbake/model/box.hpp"

namespace mapbake {

/// Around a curve and its handles, in source pixels.
inline Box bounding_box(Point start, const Curve& curve) {
    const auto& [first, second, end] = curve;
    const Vec low =
        in_pixels({std::min({start.x, first.x, second.x, end.x}), std::min({start.y, first.y, second.y, end.y})});
    const Vec high =
        in_pixels({std::max({start.x, first.x, second.x, end.x}), std::max({start.y, first.y, second.y, end.y})});
    return {low.x, low.y, high.x, high.y};
}

/// The bounding box of each arc, in source pixels.
class ArcBoxes {
public:
    explicit ArcBoxes(const Borders& borders);

    const Box& operator[](std::size_t arc) const { return boxes_[arc]; }
    /// The arcs whose boxes meet `box`, in rising order.
    [[nodiscard]] std::vector<int> meeting(const Box& box) const;

private:
    /// Arcs are numbered in reading order, so a few in a row lie close together.
    static constexpr std::size_t group_size = 32;

    std::vector<Box> boxes_;
    std::vector<Box> groups_;
};

}  // namespace mapbake
