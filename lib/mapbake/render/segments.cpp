#include "mapbake/render/segments.hpp"

#include <algorithm>
#include <utility>

#include "mapbake/core/numbers.hpp"

namespace mapbake {

SegmentSource::SegmentSource(const Borders& borders, const ArcBoxes& arc_boxes, const View& view, int band_rows,
                             const Options& options, const std::function<bool(const Arc&)>& is_wanted)
    : borders_(borders),
      view_(view),
      band_rows_(band_rows),
      options_(options),
      bands_(ceil_div(view.height, band_rows)) {
    const auto turn_at = [&](double x) {
        return borders.wrap ? static_cast<int>(std::clamp(std::floor(x / (borders.width * view.scale)), -2.0, 2.0)) : 0;
    };
    for (int turn = turn_at(view.left - options.reach); turn <= turn_at(view.left + view.width + options.reach);
         ++turn) {
        Box near = view.box().grown((options.reach + 1) / view.scale).moved({-1.0 * turn * borders.width, 0});
        const double left = near.left;
        if (options.looks_left) near.left = -Box::endless;
        for (const int arc : arc_boxes.meeting(near)) {
            if (!is_wanted(borders.arcs[arc])) continue;
            if (arc_boxes[arc].right < left) {
                add({whole_arc, arc, turn}, arc_boxes[arc]);
                continue;
            }
            auto number = static_cast<std::uint32_t>(borders.first_curves[arc]);
            borders.for_each_curve(arc, [&](Point start, const Curve& curve) {
                if (const Box box = bounding_box(start, curve); box.meets(near)) add({number, arc, turn}, box);
                ++number;
            });
        }
    }
}

void SegmentSource::add(const Entry& entry, const Box& box) {
    const double reach = options_.reach + 1;
    const auto band_at = [&](double y) { return static_cast<int>(std::floor((y - view_.top) / band_rows_)); };
    const int last = std::min(band_at(box.bottom * view_.scale + reach), static_cast<int>(bands_.size()) - 1);
    for (int band = std::max(band_at(box.top * view_.scale - reach), 0); band <= last; ++band)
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
        const bool is_first = entry.curve == whole_arc || entry.curve == borders_.first_curves[entry.arc];
        const Point start = is_first ? borders_.junctions[arc.from] : borders_.curves[entry.curve - 1].end;
        const auto place = [&](Point point) {
            return in_pixels(point + Point{entry.turn * borders_.width * units_per_pixel, 0}) * view_.scale;
        };
        points.clear();
        flatten(start,
                entry.curve == whole_arc ? Curve::line_to(borders_.junctions[arc.to]) : borders_.curves[entry.curve],
                tolerance, points);
        Vec from = place(start);
        for (const Point point : points) {
            const Vec to = place(point);
            if (std::max(from.y, to.y) >= top && std::min(from.y, to.y) <= bottom) segments.push_back({from, to, &arc});
            from = to;
        }
    }
}

}  // namespace mapbake
