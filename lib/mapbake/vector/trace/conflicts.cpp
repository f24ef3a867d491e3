#include "mapbake/vector/trace/conflicts.hpp"

#include <algorithm>

#include "mapbake/core/parallel.hpp"

namespace mapbake::tracing {
namespace {

constexpr int square_size = 16 * units_per_pixel;

/// Curves may stray a little past the frame before that is found out.
int square_of(int coordinate) {
    return (std::max(coordinate, -square_size) + square_size) / square_size;
}

std::int64_t square_key(int column, int row) {
    return std::int64_t{row} << 32U | column;
}

struct Segment {
    Point from;
    Point to;
    /// Names for the two ends. Segments may share an end only if they have the same name for it.
    std::int64_t from_name = 0;
    std::int64_t to_name = 0;
    std::size_t curve = 0;
};

std::vector<Segment> list_segments(const Borders& borders) {
    std::vector<Segment> segments;
    std::vector<Point> points;
    for (std::size_t arc = 0; arc < borders.arcs.size(); ++arc) {
        Segment last{.to = borders.junctions[borders.arcs[arc].from], .to_name = ~std::int64_t{borders.arcs[arc].from}};
        for (std::size_t curve = borders.first_curves[arc]; curve < borders.first_curves[arc + 1];
             ++curve, points.clear()) {
            flatten(last.to, borders.curves[curve], polygon_tolerance, points);
            for (const Point point : points)
                last = segments.emplace_back(Segment{last.to, point, last.to_name, std::ssize(segments), curve});
        }
        segments.back().to_name = ~std::int64_t{borders.arcs[arc].to};
    }
    return segments;
}

bool conflict(Segment a, Segment b) {
    if (std::max(a.from.x, a.to.x) < std::min(b.from.x, b.to.x) ||
        std::max(b.from.x, b.to.x) < std::min(a.from.x, a.to.x) ||
        std::max(a.from.y, a.to.y) < std::min(b.from.y, b.to.y) ||
        std::max(b.from.y, b.to.y) < std::min(a.from.y, a.to.y)) {
        return false;
    }
    const auto turn_round = [](Segment& segment) {
        segment = {segment.to, segment.from, segment.to_name, segment.from_name};
    };
    if (a.to_name == b.from_name || a.to_name == b.to_name) turn_round(a);
    if (a.from_name == b.to_name) turn_round(b);
    if (a.from_name != b.from_name) return segments_meet(a.from, a.to, b.from, b.to);
    return cross(a.to - a.from, b.to - b.from) == 0 && dot(a.to - a.from, b.to - b.from) >= 0;
}

/// For each row of squares, the column of each square that a segment may pass through, and that segment.
using SquareRows = std::vector<std::vector<std::pair<int, int>>>;

SquareRows sort_into_squares(const std::vector<Segment>& segments, int height) {
    SquareRows rows(square_of(height * units_per_pixel) + 2);
    for (std::size_t index = 0; index < segments.size(); ++index) {
        const Point from = segments[index].from;
        const Point way = segments[index].to - from;
        // A long line goes in pieces, or its box would cover far too many squares.
        const int pieces = std::max(std::abs(way.x), std::abs(way.y)) / square_size + 1;
        const auto at = [&](std::int64_t piece) {
            return from + Point{static_cast<int>(way.x * piece / pieces), static_cast<int>(way.y * piece / pieces)};
        };
        for (int piece = 0; piece < pieces; ++piece) {
            const Point a = at(piece);
            const Point b = at(piece + 1);
            for (int row = square_of(std::min(a.y, b.y) - 1);
                 row <= square_of(std::max(a.y, b.y) + 1) && std::cmp_less(row, rows.size()); ++row) {
                for (int column = square_of(std::min(a.x, b.x) - 1); column <= square_of(std::max(a.x, b.x) + 1);
                     ++column)
                    rows[row].emplace_back(column, index);
            }
        }
    }
    return rows;
}

}  // namespace

std::vector<std::size_t> find_crossings(const Borders& borders) {
    const std::vector<Segment> segments = list_segments(borders);
    SquareRows rows = sort_into_squares(segments, borders.height);
    std::vector<std::size_t> curves;
    parallel_pipeline(
        static_cast<int>(rows.size()),
        [&](int index, int /*worker*/) {
            auto& row = rows[index];
            std::ranges::sort(row);
            std::vector<std::size_t> found;
            for (auto a = row.begin(); a != row.end(); ++a) {
                for (auto b = a + 1; b != row.end() && b->first == a->first; ++b) {
                    if (a->second == b->second || !conflict(segments[a->second], segments[b->second])) continue;
                    found.insert(found.end(), {segments[a->second].curve, segments[b->second].curve});
                }
            }
            return found;
        },
        [&](const std::vector<std::size_t>& found) { curves.insert(curves.end(), found.begin(), found.end()); });
    return curves;
}

JunctionGrid::JunctionGrid(const Borders& borders) {
    for (const Point junction : borders.junctions)
        by_square_.emplace_back(square_key(square_of(junction.x), square_of(junction.y)), junction);
    std::ranges::sort(by_square_, {}, [](const auto& entry) { return entry.first; });
}

bool JunctionGrid::has_any_in(std::span<const Point> ring, std::span<const Point> except) const {
    const auto [left, right] = std::ranges::minmax(ring, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(ring, {}, &Point::y);
    for (int row = square_of(top.y); row <= square_of(bottom.y); ++row) {
        auto entry = std::ranges::lower_bound(by_square_, square_key(square_of(left.x), row), {},
                                              [](const auto& each) { return each.first; });
        for (; entry != by_square_.end() && entry->first <= square_key(square_of(right.x), row); ++entry) {
            if (std::ranges::find(except, entry->second) == except.end() && encloses(ring, entry->second)) return true;
        }
    }
    return false;
}

}  // namespace mapbake::tracing
