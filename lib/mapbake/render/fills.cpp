#include "mapbake/render/fills.hpp"

#include <algorithm>

#include "mapbake/core/runs.hpp"

namespace mapbake {
namespace {

/// Positions are whole 256ths of a pixel. The heights of an arc's pieces then add up exactly.
constexpr int bits = 8;
constexpr int whole = 1 << bits;

std::int64_t to_fixed(double pixels) {
    return static_cast<std::int64_t>(std::floor(pixels * whole + 0.5));
}

}  // namespace

SurfaceValues surface_of(const PaletteEntry& entry) {
    const bool is_wet = is_water(entry.kind);
    return {entry.color.r, entry.color.g, entry.color.b, !is_wet && entry.region != 0 ? 255 : 0, is_wet ? 255 : 0};
}

FillScanner::FillScanner(const Borders& borders, const Palette& palette, const View& view)
    : borders_(borders), palette_(palette), view_(view) {}

bool FillScanner::matters(const Arc& arc, const Palette& palette) {
    return arc.right == outside || surface_of(palette[arc.left]) != surface_of(palette[arc.right]);
}

void FillScanner::scan(RowRange rows, std::span<const Segment> segments) {
    rows_ = rows;
    marks_.resize(rows.count());
    for (auto& marks : marks_) marks.clear();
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
        add_in_row(marks_[(y >> bits) - rows_.first], from, to, static_cast<int>(goes_down ? next - y : y - next),
                   segment.arc);
        y = next;
    }
}

void FillScanner::add_in_row(std::vector<Mark>& marks, std::int64_t from, std::int64_t to, int height,
                             const Arc* arc) const {
    const auto height_before = [&](std::int64_t x) {
        return x >= to ? height : static_cast<int>(height * (x - from) / (to - from));
    };
    int done = from < 0 ? height_before(0) : 0;
    if (done != 0) marks.push_back({-1, 0, done, arc});
    for (std::int64_t x = std::max<std::int64_t>(from, 0); done != height && x >> bits < view_.width;) {
        const std::int64_t pixel_end = (x | (whole - 1)) + 1;
        const std::int64_t next = std::min(pixel_end, to);
        const int share = height_before(next) - done;
        marks.push_back({static_cast<int>(x >> bits), share * static_cast<int>(2 * pixel_end - x - next), share, arc});
        done += share;
        x = next;
    }
}

void FillScanner::paint(int y, std::uint8_t* row, std::size_t plane_size) {
    auto& marks = marks_[y - rows_.first];
    std::ranges::sort(marks, {}, &Mark::x);
    const auto fill = [&](int start, int end, const std::array<std::int64_t, 5>& sums, int shift) {
        for (std::size_t plane = 0; plane < sums.size(); ++plane) {
            const auto value = std::clamp<std::int64_t>((sums[plane] + (1 << (shift - 1))) >> shift, 0, 255);
            fill_run(row + plane * plane_size, start, end, static_cast<std::uint8_t>(value));
        }
    };
    std::array<std::int64_t, 5> flat{};
    int done = 0;
    for (auto mark = marks.begin(); mark != marks.end();) {
        const int x = mark->x;
        fill(done, x, flat, bits);
        std::array<std::int64_t, 5> pixel = flat;
        for (std::int64_t& sum : pixel) sum *= 2 * whole;
        for (; mark != marks.end() && mark->x == x; ++mark) {
            // Going down, an arc has its left side to the east.
            const SurfaceValues east = surface_of(palette_[mark->arc->left]);
            const SurfaceValues west =
                mark->arc->right == outside ? SurfaceValues() : surface_of(palette_[mark->arc->right]);
            for (std::size_t plane = 0; plane < flat.size(); ++plane) {
                pixel[plane] += mark->area * (east[plane] - west[plane]);
                flat[plane] += mark->height * (east[plane] - west[plane]);
            }
        }
        if (x >= 0) fill(x, x + 1, pixel, 2 * bits + 1);
        done = x + 1;
    }
    fill(done, view_.width, flat, bits);
}

}  // namespace mapbake
