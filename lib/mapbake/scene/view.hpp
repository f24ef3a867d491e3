#pragma once

#include <string_view>

#include "mapbake/model/box.hpp"

namespace mapbake {

/// A part of the map, in source pixels.
struct Crop {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
};

inline Crop whole_map(int width, int height) {
    return {0, 0, static_cast<double>(width), static_cast<double>(height)};
}

/// Reads `X,Y,W,H`. Throws UsageError.
Crop parse_crop(std::string_view text);

/// Some pixels of the whole map as it would be at one scale. Views of one scale agree wherever they overlap.
struct View {
    static constexpr double least_scale = 0.001;
    static constexpr double greatest_scale = 256;

    /// Output pixels for each source pixel.
    double scale = 1;
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;

    /// What it shows, in source pixels.
    [[nodiscard]] Box box() const {
        return Box{1.0 * left, 1.0 * top, 1.0 * left + width, 1.0 * top + height}.scaled(1 / scale);
    }
    /// On a map that wraps, `period` is its width. Otherwise it is 0.
    [[nodiscard]] bool shows(const Box& part, int period) const {
        const Vec turn{1.0 * period, 0};
        return part.meets(box()) || part.moved(turn).meets(box()) || part.moved(turn * -1).meets(box());
    }
};

/// The view of `crop` on a map of this size. On a map that wraps it may reach across the seam.
/// Throws UsageError if it leaves the map, or is past the limits on scale or output.
View make_view(int map_width, int map_height, bool wrap, const Crop& crop, double scale);

}  // namespace mapbake
