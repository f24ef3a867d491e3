#include "mapbake/render/segments.hpp"

#include <algorithm>
#include <utility>

#include "mapbake/core/numbers.hpp"

namespace mapbake {

SegmentSource::SegmentSource(const Borders& borders, const View& view, int band_rows, const Options& options,
                             const std::function<bool(const Arc&)>& is_wanted)
    : borders_(borders),
      view_(view),
      band_rows_(band_rows),
      options_(options),
      bands_(ceil_div(view.height, band_rows)) {
    const auto turn_at = [&](double x) {
        return borders.wrap ? static_cast<int>(std::clamp(std::floor(x / (borders.width * view.scale)), -2.0, 2.0)) : 0;
    };
    for (int arc = 0; std::cmp_less(arc, borders.arcs.size()); ++arc) {
        if (!is_wanted(borders.arcs[arc])) continue;
        auto curve = static_cast<std::uint32_t>(borders.first_curves[arc]);
        borders.for_each_curve(arc, [&](Point start, const Curve& /*curve*/) {
            for (int turn = turn_at(view.left - options.reach); turn <= turn_at(view.left + view.width + options.reach);
                 ++turn)
                add({curve, arc, turn}, start);
            ++curve;
        });
    }
}

void SegmentSource::add(const Entry& entry, Point start) {
    const auto& [first, second, end] = borders_.curves[entry.curve];
    const Vec low =
        in_pixels({std::min({start.x, first.x, second.x, end.x}), std::min({start.y, first.y, second.y, end.y})});
    const Vec high =
        in_pixels({std::max({start.x, first.x, second.x, end.x}), std::max({start.y, first.y, second.y, end.y})});
    const double shift = entry.turn * borders_.width;
    const double reach = options_.reach + 1;
    if ((low.x + shift) * view_.scale - reach > view_.left + view_.width) return;
    if ((high.x + shift) * view_.scale + reach < view_.left && !options_.looks_left) return;
    const auto band_at = [&](double y) { return static_cast<int>(std::floor((y - view_.top) / band_rows_)); };
    const int last = std::min(band_at(high.y * view_.scale + reach), static_cast<int>(bands_.size()) - 1);
    for (int band = std::max(band_at(low.y * view_.scale - reach), 0); band <= last; ++band)
        bands_[band].push_back(entry);
}

void SegmentSource::collect(int first_row, std::vector<Segment>& segments) const {
    const double top = view_.top + first_row - options_.reach - 1;
    const double bottom = view_.top + first_row + band_rows_ + options_.reach + 1;
    const double tolerance = std::max(options_.tolerance / view_.scale * units_per_pixel, 0.5);
    segments.clear();
    std::vector<Point> points;
    for (const Entry& entry : bands_[first_row / band_rows_]) {
        const Arc& arc = borders_.arcs[entry.arc];
        const Point start = entry.curve == borders_.first_curves[entry.arc] ? borders_.junctions[arc.from]
                                                                            : borders_.curves[entry.curve - 1].end;
        const auto place = [&](Point point) {
            return in_pixels(point + Point{entry.turn * borders_.width * units_per_pixel, 0}) * view_.scale;
        };
        points.clear();
        flatten(start, borders_.curves[entry.curve], tolerance, points);
        Vec from = place(start);
        for (const Point point : points) {
            const Vec to = place(point);
            if (std::max(from.y, to.y) >= top && std::min(from.y, to.y) <= bottom) segments.push_back({from, to, &arc});
            from = to;
        }
    }
}

}  // namespace mapbake
