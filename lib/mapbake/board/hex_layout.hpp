#pragma once

#include <span>

#include "mapbake/board/hexes.hpp"
#include "mapbake/core/picture.hpp"
#include "mapbake/graph/graph.hpp"

namespace mapbake {

/// Where hexes lie in an image that just holds them, with a margin.
class HexLayout {
public:
    /// In a smaller hex, pixels no longer show who touches whom.
    static constexpr double least_size = 4;
    static constexpr double greatest_size = 8000;

    /// `size` is from a hex's centre to its corners, in pixels. Throws UsageError if it is out of range.
    HexLayout(std::span<const Hex> hexes, double size, Orientation orientation);

    [[nodiscard]] double size() const { return size_; }
    [[nodiscard]] Orientation orientation() const { return orientation_; }
    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }

    /// Of a place given in thirds, where corners are whole numbers too.
    [[nodiscard]] Vec position_of_thirds(Axial thirds) const {
        return origin_ + (q_axis_ * thirds.q + r_axis_ * thirds.r) * (1.0 / 3);
    }
    [[nodiscard]] Vec center_of(Axial place) const { return position_of_thirds({3 * place.q, 3 * place.r}); }
    [[nodiscard]] Axial place_at(Vec position) const;

private:
    double size_;
    Orientation orientation_;
    Vec q_axis_;
    Vec r_axis_;
    Vec origin_;
    int width_ = 0;
    int height_ = 0;
};

/// The linked graph, in linear time. Cells have the ids from 1. Sites and roads are numbered as each hex in turn first
/// brings them, so hexes that are added at the end change no id.
Graph hex_graph(std::span<const Hex> hexes, const HexLayout& layout);

/// An RGBA image in which each pixel has the value, of `pixels`, at the id of the hex that holds its centre.
Picture hex_image(const HexIndex& index, const HexLayout& layout, std::span<const std::uint32_t> pixels);

}  // namespace mapbake
