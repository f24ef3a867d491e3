#include "mapbake/render/fills.hpp"

#include <algorithm>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/runs.hpp"

namespace mapbake {
namespace {

/// Positions are whole 256ths of a pixel. The heights of an arc's pieces then add up exactly.
constexpr int bits = 8;
constexpr int whole = 1 << bits;

std::int64_t to_fixed(double pixels) {
    return nearest_whole(pixels * whole);
}

/// The planes, and then how far the stripes' colour is from the fill's.
using SurfaceValues = std::array<int, FillScanner::planes + 3>;

SurfaceValues surface_of(const PaletteEntry& entry) {
    const bool is_wet = is_water(entry.kind);
    const auto [red, green, blue] = entry.color;
    const Rgb stripes = entry.stripes.value_or(entry.color);
    return {red,
            green,
            blue,
            !is_wet && entry.region != 0 ? 255 : 0,
            entry.kind == Kind::lake ? 255 : 0,
            is_wet ? 255 : 0,
            stripes.r - red,
            stripes.g - green,
            stripes.b - blue};
}

}  // namespace

FillScanner::FillScanner(const Borders& borders, const Palette& palette, const Stripes& stripes, const View& view)
    : borders_(borders),
      palette_(palette),
      view_(view),
      stripes_(stripes, view.scale, view.left + view.top, view.width, view.height) {}

bool FillScanner::changes_surface(const Arc& arc, const Palette& palette) {
    return arc.right == outside || surface_of(palette[arc.left]) != surface_of(palette[arc.right]);
}

void FillScanner::scan(RowRange rows, std::span<const Segment> segments) {
    rows_ = rows;
    cells_.resize(rows.count());
    for (auto& cells : cells_) cells.clear();
    const double right = borders_.width * view_.scale;
    const double bottom = borders_.height * view_.scale;
    for (Segment segment : segments) {
        // At a fractional scale the last pixels reach past the map, so the frame is moved out to cover them.
        for (Vec* end : {&segment.from, &segment.to}) {
            if (!borders_.wrap && end->x > right - 1e-7) end->x = std::ceil(right);
            if (end->y > bottom - 1e-7) end->y = std::ceil(bottom);
        }
        add_segment(segment);
    }
}

void FillScanner::add_segment(const Segment& segment) {
    const bool goes_down = segment.to.y > segment.from.y;
    const Vec upper = goes_down ? segment.from : segment.to;
    const Vec lower = goes_down ? segment.to : segment.from;
    const std::int64_t x0 = to_fixed(upper.x) - std::int64_t{view_.left} * whole;
    const std::int64_t y0 = to_fixed(upper.y) - std::int64_t{view_.top} * whole;
    const std::int64_t dx = to_fixed(lower.x) - to_fixed(upper.x);
    const std::int64_t dy = to_fixed(lower.y) - to_fixed(upper.y);
    if (dy == 0) return;
    const double slope = static_cast<double>(dx) / static_cast<double>(dy);
    const auto x_at = [&](std::int64_t y) {
        return x0 + static_cast<std::int64_t>(static_cast<double>(y - y0) * slope);
    };
    const std::int64_t end = std::min(y0 + dy, std::int64_t{rows_.end} * whole);
    for (std::int64_t y = std::max(y0, std::int64_t{rows_.first} * whole); y < end;) {
        const std::int64_t next = std::min((y | (whole - 1)) + 1, end);
        const auto [from, to] = std::minmax({x_at(y), x_at(next)});
        add_in_row(cells_[(y >> bits) - rows_.first], from, to, static_cast<int>(goes_down ? next - y : y - next),
                   segment.arc);
        y = next;
    }
}

void FillScanner::add_in_row(std::vector<Cell>& cells, std::int64_t from, std::int64_t to, int height,
                             const Arc* arc) const {
    const auto height_before = [&](std::int64_t x) {
        return x >= to ? height : static_cast<int>(height * (x - from) / (to - from));
    };
    int done = from < 0 ? height_before(0) : 0;
    if (done != 0) cells.push_back({-1, 0, done, arc});
    for (std::int64_t x = std::max<std::int64_t>(from, 0); done != height && x >> bits < view_.width;) {
        const std::int64_t pixel_end = (x | (whole - 1)) + 1;
        const std::int64_t next = std::min(pixel_end, to);
        const int share = height_before(next) - done;
        cells.push_back({static_cast<int>(x >> bits), share * static_cast<int>(2 * pixel_end - x - next), share, arc});
        done += share;
        x = next;
    }
}

void FillScanner::paint(int y, std::uint8_t* row, std::size_t plane_size) {
    auto& cells = cells_[y - rows_.first];
    std::ranges::sort(cells, {}, &Cell::x);
    const auto fill = [&](int start, int end, const SurfaceValues& sums, int shift) {
        SurfaceValues values;
        for (std::size_t i = 0; i < sums.size(); ++i) values[i] = (sums[i] + (1 << (shift - 1))) >> shift;
        for (std::size_t plane = 0; plane < planes; ++plane)
            fill_run(row + plane * plane_size, start, end,
                     static_cast<std::uint8_t>(std::clamp(values[plane], 0, 255)));
        if ((values[planes] | values[planes + 1] | values[planes + 2]) == 0) return;
        for (std::size_t plane = 0; plane < 3; ++plane)
            stripes_.paint(row + plane * plane_size, y, start, end,
                           std::clamp(values[plane] + values[planes + plane], 0, 255));
    };
    SurfaceValues flat{};
    int done = 0;
    for (auto cell = cells.begin(); cell != cells.end();) {
        const int x = cell->x;
        fill(done, x, flat, bits);
        // Half way through a pixel's cells the sums may be past 32 bits, but not at their end.
        std::array<std::int64_t, std::tuple_size_v<SurfaceValues>> pixel{};
        std::ranges::transform(flat, pixel.begin(), [](std::int64_t sum) { return sum * 2 * whole; });
        for (; cell != cells.end() && cell->x == x; ++cell) {
            // Going down, an arc has its left side to the east.
            const SurfaceValues east = surface_of(palette_[cell->arc->left]);
            const SurfaceValues west =
                cell->arc->right == outside ? SurfaceValues() : surface_of(palette_[cell->arc->right]);
            for (std::size_t plane = 0; plane < flat.size(); ++plane) {
                pixel[plane] += cell->area * (east[plane] - west[plane]);
                flat[plane] += cell->height * (east[plane] - west[plane]);
            }
        }
        SurfaceValues sums;
        std::ranges::transform(pixel, sums.begin(), [](std::int64_t sum) { return static_cast<int>(sum); });
        if (x >= 0) fill(x, x + 1, sums, 2 * bits + 1);
        done = x + 1;
    }
    fill(done, view_.width, flat, bits);
}

}  // namespace mapbake
