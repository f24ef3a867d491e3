#include "mapbake/import/shapes/frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "mapbake/core/error.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/import/shapes/date_line.hpp"

namespace mapbake::shapes {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

Box bounds_of(const ShapeFile& file) {
    Box box;
    for_each_polygon(file, [&](const Polygon& polygon) {
        for (const Ring& ring : polygon) {
            for (const Vec point : ring) box.add(point);
        }
    });
    return box;
}

bool fits_the_globe(const Box& box) {
    constexpr double overshoot = 0.1;
    return std::max(-box.top, box.bottom) <= 90 + overshoot &&
           std::max(-box.left, box.right) <= full_turn + overshoot && box.width() <= full_turn + 30;
}

bool is_frame_of_picture(const Box& box) {
    const auto is_whole = [](double value) { return std::abs(value - std::round(value)) < 1e-6; };
    return box.left == 0 && box.top == 0 && is_whole(box.right) && is_whole(box.bottom);
}

/// A topology's outer rings run clockwise as they are shown, and D3 projects them to a screen, where y points down.
bool is_on_a_screen(const ShapeFile& file, const Box& box) {
    constexpr double largest_screen = 4000;
    double sum = 0;
    for_each_polygon(file, [&](const Polygon& polygon) { sum += signed_area(polygon.front()); });
    return file.is_topology && sum > 0 && !is_frame_of_picture(box) && box.top > -box.height() / 4 &&
           std::max(box.right, box.bottom) < largest_screen;
}

double miller(double latitude) {
    return std::asinh(std::tan(0.8 * latitude * radians_per_degree)) / (0.8 * radians_per_degree);
}

double inverse_miller(double y) {
    return std::atan(std::sinh(0.8 * y * radians_per_degree)) / (0.8 * radians_per_degree);
}

double middle_latitude(const Box& box) {
    return std::clamp(box.center().y, -80.0, 80.0) * radians_per_degree;
}

/// Height over width.
double aspect_of(const Extent& extent) {
    const Box& box = extent.box;
    if (extent.period == 0) return box.height() / box.width();
    const double stretch = std::cos(0.8 * middle_latitude(box)) / std::cos(middle_latitude(box));
    return stretch * (miller(box.bottom) - miller(box.top)) / box.width();
}

int suitable_width(const Extent& extent, std::vector<double> areas) {
    std::ranges::sort(areas);
    const double aspect = aspect_of(extent);
    const double longer = std::max(aspect, 1.0);
    // The longer side at which the province of this rank has so many pixels.
    const auto side_for = [&](std::size_t rank, double pixels) {
        const double share = areas[rank] / (extent.box.width() * extent.box.height());
        return longer * std::sqrt(pixels / aspect / std::max(share, 1e-20));
    };
    const double own_side = longer * extent.box.width();
    if (extent.is_picture && own_side >= std::max(256.0, side_for(areas.size() / 2, 16)) &&
        own_side <= limits::image_side)
        return static_cast<int>(std::lround(extent.box.width()));
    const double side = std::max(std::clamp(side_for(areas.size() / 10, 150), 2048.0, 8192.0),
                                 std::min(side_for(areas.size() / 2, 64), 16384.0));
    return std::max(static_cast<int>(std::lround(256 * std::round(side / 256) / longer)), 1);
}

}  // namespace

Coordinates guess_coordinates(const ShapeFile& file) {
    if (file.coordinates) return *file.coordinates;
    const Box box = bounds_of(file);
    if (fits_the_globe(box) && !is_frame_of_picture(box)) return Coordinates::degrees;
    return is_on_a_screen(file, box) ? Coordinates::y_down : Coordinates::y_up;
}

Extent lay_out(ShapeFile& file, Coordinates coordinates) {
    Box box = bounds_of(file);
    Extent extent{.is_picture = coordinates != Coordinates::degrees && is_frame_of_picture(box)};
    if (coordinates == Coordinates::degrees) {
        if (!fits_the_globe(box)) {
            throw InputError({file.name},
                             fmt::format("these are no longitudes and latitudes: x runs from {} to {}, and "
                                         "y from {} to {}",
                                         box.left, box.right, box.top, box.bottom));
        }
        for_each_polygon(file, unwrap_longitudes);
        box.top = std::clamp(box.top, -90.0, 90.0);
        box.bottom = std::clamp(box.bottom, -90.0, 90.0);
        const auto [west, span] = find_longitudes(file);
        // Some sea around the land, so that it has a coast.
        const double margin = std::max(0.02 * std::max(span, box.height()), 1e-7);
        const double beside = span < full_turn ? margin : 0;
        box = {west - beside, std::max(box.top - margin, -90.0), west + span + beside,
               std::min(box.bottom + margin, 90.0)};
        extent.period = full_turn;
    } else if (const double side = std::max(box.width(), box.height());
               std::min(box.width(), box.height()) <= side * 1e-9 || side < 1e-9) {
        box = box.grown(std::max(side, 1.0));
    }
    const double sign = coordinates == Coordinates::y_down ? 1 : -1;
    for_each_polygon(file, [&](Polygon& polygon) {
        for (Ring& ring : polygon) {
            for (Vec& point : ring) point = {point.x - box.left, sign * point.y};
        }
    });
    extent.origin = box.left;
    extent.box.add(Vec{0, sign * box.top});
    extent.box.add(Vec{box.width(), sign * box.bottom});
    return extent;
}

Point Frame::pixel_at(Vec point) const {
    auto row = std::lower_bound(rows.begin(), rows.end() - 1, point.y);
    if (row != rows.begin() && point.y - row[-1] < *row - point.y) --row;
    return {static_cast<int>(std::clamp(point.x * pixels_per_unit, 0.0, width - 1.0)),
            static_cast<int>(row - rows.begin())};
}

Frame make_frame(const Extent& extent, std::optional<int> width, std::vector<double> areas) {
    const Box& box = extent.box;
    Frame frame{width ? *width : suitable_width(extent, std::move(areas))};
    frame.pixels_per_unit = frame.width / box.width();
    frame.period = extent.period;
    const double height = std::max(std::round(frame.width * aspect_of(extent)), 1.0);
    if (height > limits::image_side) {
        throw UsageError(fmt::format("a map {} pixels wide would be {:.0f} high; the limit is {}", frame.width, height,
                                     limits::image_side));
    }
    const bool is_plane = extent.period == 0;
    const double top = is_plane ? box.top : miller(box.top);
    const double pitch = ((is_plane ? box.bottom : miller(box.bottom)) - top) / height;
    frame.box = {extent.origin, top, extent.origin + box.width(), top + pitch * height};
    for (int row = 0; row < height; ++row) {
        const double y = top + (row + 0.5) * pitch;
        frame.rows.push_back(is_plane ? y : inverse_miller(y));
    }
    return frame;
}

}  // namespace mapbake::shapes
