#include "mapbake/board/hex_layout.hpp"

#include <fmt/core.h>

#include <cstring>
#include <numbers>

#include "mapbake/core/error.hpp"

namespace mapbake {
namespace {

using std::numbers::sqrt3;

/// Corner i lies between the steps i - 1 and i. Each site is corner 0 or corner 3 of exactly one place.
struct HexCorner {
    Axial thirds;
    Axial owner;
};
constexpr std::array<HexCorner, 6> hex_corners{{{{1, -2}, {0, 0}},
                                                {{2, -1}, {1, -1}},
                                                {{1, 1}, {0, 1}},
                                                {{-1, 2}, {0, 0}},
                                                {{-2, 1}, {-1, 1}},
                                                {{-1, -1}, {0, -1}}}};

}  // namespace

HexLayout::HexLayout(std::span<const Hex> hexes, double size, Orientation orientation)
    : size_(size), orientation_(orientation) {
    if (!(size >= least_size && size <= greatest_size))
        throw UsageError(fmt::format("a hex's size must be from {} to {} pixels", least_size, greatest_size));
    const bool is_pointy = orientation == Orientation::pointy;
    q_axis_ = (is_pointy ? Vec{sqrt3, 0} : Vec{1.5, sqrt3 / 2}) * size;
    r_axis_ = (is_pointy ? Vec{sqrt3 / 2, 1.5} : Vec{0, sqrt3}) * size;
    Vec least = hexes.empty() ? Vec{} : center_of(hexes[0].at);
    Vec most = least;
    for (const Hex& hex : hexes) {
        const Vec center = center_of(hex.at);
        least = {std::min(least.x, center.x), std::min(least.y, center.y)};
        most = {std::max(most.x, center.x), std::max(most.y, center.y)};
    }
    // The margin keeps the water round the board in one piece, and gives its coast room to be drawn.
    const double margin = std::max(size / 2, 3.0);
    const Vec reach = (is_pointy ? Vec{sqrt3 / 2, 1} : Vec{1, sqrt3 / 2}) * size + Vec{margin, margin};
    const Vec half = (most - least) * 0.5 + reach;
    width_ = 2 * static_cast<int>(std::ceil(half.x - 1e-6));
    height_ = 2 * static_cast<int>(std::ceil(half.y - 1e-6));
    // Centred on a pixel's corner, hexes of a whole size have their tips where the tracer can put a junction.
    const Vec middle = (least + most) * 0.5;
    origin_ = {std::round(width_ / 2.0 - middle.x), std::round(height_ / 2.0 - middle.y)};
}

Axial HexLayout::place_at(Vec position) const {
    const Vec offset = position - origin_;
    const double area = cross(q_axis_, r_axis_);
    const double q = cross(offset, r_axis_) / area;
    const double r = cross(q_axis_, offset) / area;
    // Of the three cube coordinates, the one that rounds worst follows from the others.
    const auto nearest = [](double value) { return static_cast<int>(std::floor(value + 0.5)); };
    const Axial place{nearest(q), nearest(r)};
    const int sum = nearest(q + r);
    const double q_error = std::abs(q - place.q);
    const double r_error = std::abs(r - place.r);
    if (std::abs(q + r - sum) >= std::max(q_error, r_error)) return place;
    return q_error > r_error ? Axial{sum - place.r, place.r} : Axial{place.q, sum - place.q};
}

Graph hex_graph(std::span<const Hex> hexes, const HexLayout& layout) {
    const HexIndex index(hexes);
    std::size_t rim = 0;
    for (const Hex& hex : hexes) {
        for (const Axial step : hex_steps) rim += index.id_at(hex.at + step) == 0 ? 1 : 0;
    }
    Graph graph;
    graph.cells.reserve(hexes.size());
    graph.sites.reserve(2 * hexes.size() + rim);
    graph.roads.reserve(3 * hexes.size() + rim);
    std::vector<int> site_ids(2 * index.slot_count(), -1);
    for (const auto& [at, kind] : hexes) {
        const auto id = static_cast<std::uint32_t>(graph.cells.size() + 1);
        graph.cells.push_back({id, kind, layout.center_of(at)});
        std::array<int, 6> sites{};
        for (std::size_t corner = 0; corner < 6; ++corner) {
            int& site = site_ids[2 * index.slot_of(at + hex_corners[corner].owner) + corner % 2];
            if (site < 0) {
                site = static_cast<int>(graph.sites.size());
                graph.sites.push_back({layout.position_of_thirds(at + at + at + hex_corners[corner].thirds)});
            }
            sites[corner] = site;
        }
        for (std::size_t side = 0; side < 6; ++side) {
            const std::uint32_t other = index.id_at(at + hex_steps[side]);
            if (other != 0 && other < id) continue;
            const auto [first, second] = std::minmax(sites[side], sites[(side + 1) % 6]);
            graph.roads.push_back({{first, second}, {id, other != 0 ? other : id}, {}, layout.size()});
        }
    }
    graph.link();
    return graph;
}

Picture hex_image(const HexIndex& index, const HexLayout& layout, std::span<const std::uint32_t> pixels) {
    const ImageShape shape{layout.width(), layout.height(), PixelFormat::rgba8};
    return picture_by_rows(shape, [&index, &layout, pixels](int y, std::uint8_t* row) {
        const double size = layout.size();
        for (int x = 0; x < layout.width();) {
            const Axial place = layout.place_at({x + 0.5, y + 0.5});
            const Vec center = layout.center_of(place);
            const double rise = std::abs(y + 0.5 - center.y);
            const double reach = layout.orientation() == Orientation::pointy ? sqrt3 * std::min(size / 2, size - rise)
                                                                             : size - rise / sqrt3;
            const int end = std::clamp(static_cast<int>(std::ceil(center.x + reach - 0.5)), x + 1, layout.width());
            const std::uint32_t pixel = pixels[index.id_at(place)];
            for (; x < end; ++x) std::memcpy(row + 4 * x, &pixel, 4);
        }
    });
}

}  // namespace mapbake
