#include "mapbake/labels/legend.hpp"

#include "mapbake/core/numbers.hpp"

namespace mapbake {
namespace {

/// In rows' heights.
constexpr double padding = 0.6;
constexpr double swatch_width = 1.1;
constexpr double title_size = 0.56;
constexpr double row_size = 0.47;

std::string shortened(const std::string& text) {
    std::size_t end = 48;
    if (text.size() <= end) return text;
    while ((text[end] & 0xC0) == 0x80) --end;
    return text.substr(0, end) + "…";
}

}  // namespace

Panel::Panel(const Font& font, const std::string& title, const std::vector<LegendRow>& rows, double pitch,
             double most_height)
    : pitch_(pitch) {
    cells_.push_back({.text = title,
                      .line = font.shape(title, Font::Setting::spaced_capitals),
                      .at = {padding, padding + title_size}});
    const auto count = static_cast<int>(rows.size());
    const int columns = std::max(ceil_div(count, static_cast<int>(std::clamp(most_height / pitch - 3, 1.0, 1e3))), 1);
    const int in_column = ceil_div(count, columns);
    double left = padding;
    double right = 0;
    for (int i = 0; i < count; ++i) {
        if (i > 0 && i % in_column == 0) left = right + padding;
        const Cell& cell =
            cells_.emplace_back(Cell{rows[i].color,
                                     rows[i].text,
                                     font.shape(shortened(rows[i].text)),
                                     {left + swatch_width + 0.4, padding + title_size + 1.25 + i % in_column}});
        right = std::max(right, cell.at.x + cell.line.width() * row_size);
    }
    right = std::max(right, padding + cells_[0].line.width() * title_size);
    size_ = Vec{right + padding, 2 * padding + title_size + (count > 0 ? in_column + 0.35 : 0)} * pitch;
    for (const Cell& cell : cells_) missing_ += cell.line.missing;
}

Ink Panel::ink(Vec corner, const Legend& look) const {
    const Box all = Box{0, 0, size_.x, size_.y}.moved(corner);
    Ink ink{{look.background, 0.94, {{rectangle_of(all, 0.2 * pitch_)}}}};
    InkGroup frames{look.color, 0.7, {{.outline = rectangle_of(all, 0.2 * pitch_), .pen = 0.05 * pitch_}}};
    for (const Cell& cell : cells_) {
        const Vec start = corner + cell.at * pitch_;
        if (cell.color) {
            const Box swatch = Box{-0.4 - swatch_width, -0.6, -0.4, 0.13}.scaled(pitch_).moved(start);
            ink.push_back({*cell.color, 1, {{rectangle_of(swatch)}}});
            frames.shapes.push_back({.outline = rectangle_of(swatch), .pen = 0.035 * pitch_});
        }
        InkGroup& words = ink.emplace_back(InkGroup{.color = look.color, .title = cell.text});
        cell.line.set(words.shapes, start, pitch_ * (&cell == cells_.data() ? title_size : row_size));
    }
    ink.push_back(std::move(frames));
    return ink;
}

EmptiestPlace emptiest_place(const Territories& territories, const Box& frame, Vec size) {
    // A summed table of land, over squares of the frame. Some rows of each square stand for all.
    const double square = std::max(frame.width(), frame.height()) / 256;
    const int across = std::max(static_cast<int>(frame.width() / square), 1);
    const int down = std::max(static_cast<int>(frame.height() / square), 1);
    const RunImage& regions = territories.regions;
    std::vector<std::vector<int>> sums(down + 1, std::vector<int>(across + 1));
    constexpr int samples = 2;
    for (int y = 0; y < down; ++y) {
        for (int x = 0, land = 0; x < across; ++x) {
            for (int i = 0; i < samples * samples; ++i) {
                const int row = i / samples;
                const Vec at = Vec{frame.left, frame.top} +
                               Vec{x + (i % samples + 0.5) / samples, y + (row + 0.5) / samples} * square;
                const std::uint32_t region =
                    regions.at(wrap_around(static_cast<int>(std::floor(at.x)), regions.width()),
                               std::clamp(static_cast<int>(at.y), 0, regions.height() - 1));
                // Land that is in no region says less than the rest.
                land += region == Territories::open ? 0 : (region == 0 ? 1 : 4);
            }
            sums[y + 1][x + 1] = sums[y][x + 1] + land;
        }
    }
    const int wide = std::clamp(static_cast<int>(std::ceil(size.x / square)), 1, across);
    const int high = std::clamp(static_cast<int>(std::ceil(size.y / square)), 1, down);
    EmptiestPlace best;
    double least = Box::endless;
    for (int y = down - high; y >= 0; --y) {
        for (int x = 0; x <= across - wide; ++x) {
            const int sum = sums[y + high][x + wide] - sums[y + high][x] - sums[y][x + wide] + sums[y][x];
            const double land = sum / (4.0 * samples * samples * wide * high);
            const double cost = land + 1e-4 * (std::min(x, across - wide - x) + std::min(y + 8, down - high - y));
            if (cost >= least) continue;
            least = cost;
            best = {Vec{frame.left, frame.top} + Vec{1.0 * x, 1.0 * y} * square, land};
        }
    }
    return best;
}

}  // namespace mapbake
