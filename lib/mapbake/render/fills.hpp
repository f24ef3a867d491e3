#pragma once

#include <array>
#include <span>
#include <vector>

#include "mapbake/core/image.hpp"
#include "mapbake/model/palette.hpp"
#include "mapbake/raster/stripes.hpp"
#include "mapbake/render/segments.hpp"

namespace mapbake {

/// Finds each pixel's surface as the exact mean, by area, over the provinces in it. Each border adds the difference
/// between its two sides to everything on its right, so there are no seams however many meet in a pixel.
class FillScanner {
public:
    /// What the shading formula needs of a pixel, from 0 to 255: red, green, blue, how much of it is in a region, how
    /// much is lake, and how much is water.
    static constexpr int planes = 6;

    FillScanner(const Borders& borders, const Palette& palette, const Stripes& stripes, const View& view);

    /// Whether `scan` needs the arc's segments.
    static bool changes_surface(const Arc& arc, const Palette& palette);

    /// Prepares the view's `rows`, from every segment that matters in them or to their left.
    void scan(RowRange rows, std::span<const Segment> segments);
    /// Writes one of those rows, with `plane_size` between its planes. It may overrun each by 32 bytes.
    void paint(int y, std::uint8_t* row, std::size_t plane_size);

private:
    /// A border's share in one pixel: of that pixel's area, and of the height of all those after it.
    struct Cell {
        int x = 0;
        int area = 0;
        int height = 0;
        const Arc* arc = nullptr;
    };

    void add_segment(const Segment& segment);
    void add_in_row(std::vector<Cell>& cells, std::int64_t from, std::int64_t to, int height, const Arc* arc) const;

    const Borders& borders_;
    const Palette& palette_;
    View view_;
    StripePattern stripes_;
    RowRange rows_;
    std::vector<std::vector<Cell>> cells_;
};

}  // namespace mapbake
