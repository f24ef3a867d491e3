#include "mapbake/import/shapes/date_line.hpp"

#include <algorithm>
#include <span>

#include "mapbake/model/box.hpp"

namespace mapbake::shapes {
namespace {

/// In degrees: more than rounding moves a point.
constexpr double slack = 0.01;

/// Whether the edge from `ring[i]` is the top or bottom of a shape that was cut at both sides of the map.
bool spans_the_map(const Ring& ring, std::size_t i) {
    const auto at = [&](std::size_t step) { return ring[(i + ring.size() - 1 + step) % ring.size()]; };
    const Vec in = at(1) - at(0);
    const Vec out = at(3) - at(2);
    return std::abs(at(2).x - at(1).x) > full_turn - slack && std::abs(in.x) < slack && std::abs(out.x) < slack &&
           in.y * out.y < 0;
}

/// The turns that each edge adds.
std::vector<int> find_jumps(const Ring& ring, bool may_span_the_map) {
    // A shorter edge is more likely the side of a wide box than a step across the date line.
    constexpr double least_jump = 270;
    std::vector<int> jumps(ring.size());
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const double step = ring[i + 1 < ring.size() ? i + 1 : 0].x - ring[i].x;
        if (std::abs(step) > least_jump && !(may_span_the_map && spans_the_map(ring, i))) jumps[i] = step > 0 ? -1 : 1;
    }
    return jumps;
}

struct Reach {
    double west = 0;
    double east = 0;
    double area = 0;
};

/// What the ring covers, starting in the turn from 0.
Reach reach_of(const Ring& ring) {
    Box box;
    for (const Vec point : ring) box.add(point);
    const double west = box.left - full_turn * std::floor(box.left / full_turn);
    return {west, west + box.width(), std::abs(signed_area(ring))};
}

/// The parts of a feature that was cut at the date line count as reaching across it.
void add_reaches(const Feature& feature, std::vector<Reach>& reaches) {
    const auto first = std::ssize(reaches);
    for (const Polygon& polygon : feature.polygons) {
        for (const Ring& ring : polygon) reaches.push_back(reach_of(ring));
    }
    const std::span own = std::span(reaches).subspan(first);
    const auto is_on_line = [](double longitude) { return std::abs(longitude - full_turn / 2) < slack; };
    if (std::ranges::none_of(own, is_on_line, &Reach::west) || std::ranges::none_of(own, is_on_line, &Reach::east))
        return;
    for (Reach& reach : own) {
        if (is_on_line(reach.east)) reach.east += 3 * slack;
    }
}

double least_cutting_meridian(const std::vector<Reach>& reaches, double edge) {
    constexpr int steps = 120;
    constexpr double step = 0.25;
    double best = edge;
    double least = Box::endless;
    for (int i = 0; i <= 2 * steps && least > 0; ++i) {
        const int offset = i % 2 == 0 ? -i / 2 : i / 2 + 1;
        const double meridian = std::fmod(edge + full_turn + step * offset, full_turn);
        double cut = 0;
        for (const auto& [west, east, area] : reaches) {
            const double x = meridian < west ? meridian + full_turn : meridian;
            if (east - west < full_turn - 1 && x > west + slack && x < east - slack) cut += area;
        }
        if (cut >= least) continue;
        least = cut;
        best = meridian;
    }
    return best;
}

}  // namespace

void unwrap_longitudes(Polygon& polygon) {
    std::optional<double> pole;
    for (Ring& ring : polygon) {
        const auto is_same = [](Vec a, Vec b) { return a.x == b.x && a.y == b.y; };
        ring.erase(std::unique(ring.begin(), ring.end(), is_same), ring.end());
        if (ring.size() > 1 && is_same(ring.front(), ring.back())) ring.pop_back();
        std::vector<int> jumps = find_jumps(ring, true);
        if (std::ranges::count(jumps, 1) != std::ranges::count(jumps, -1)) jumps = find_jumps(ring, false);
        int turns = 0;
        double latitudes = 0;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            ring[i].x += full_turn * turns;
            turns += jumps[i];
            latitudes += ring[i].y;
        }
        if (turns == 0) continue;
        // Two such rings enclose a band, so they must share their pole.
        if (!pole) pole = latitudes > 0 ? 90 : -90;
        const Vec first = ring.front();
        const double end = first.x + full_turn * turns;
        ring.insert(ring.end(), {{end, first.y}, {end, *pole}, {first.x, *pole}});
    }
}

Longitudes find_longitudes(const ShapeFile& file) {
    constexpr double least_gap = 60;
    std::vector<Reach> reaches;
    bool has_negative = false;
    for (const Layer& layer : file.layers) {
        for (const Feature& feature : layer.features) {
            add_reaches(feature, reaches);
            has_negative =
                has_negative || std::ranges::any_of(feature.polygons[0][0], [](Vec at) { return at.x < -slack; });
        }
    }
    std::ranges::stable_sort(reaches, {}, &Reach::west);
    double covered = std::ranges::max(reaches, {}, &Reach::east).east - full_turn;
    Longitudes least{0, full_turn};
    for (const Reach& reach : reaches) {
        if (const double span = full_turn - (reach.west - covered); span < least.span) least = {reach.west, span};
        covered = std::max(covered, reach.east);
    }
    if (least.span <= full_turn - least_gap) return least;
    return {least_cutting_meridian(reaches, has_negative ? full_turn / 2 : 0), full_turn};
}

}  // namespace mapbake::shapes
