#include "mapbake/import/shapes/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "mapbake/core/error.hpp"
#include "mapbake/model/box.hpp"

namespace mapbake::shapes {

void check_crossings(std::size_t count) {
    if (count <= most_crossings) return;
    throw InputError({},
                     fmt::format("the outlines cross the map's rows more than {} million times, which is the limit",
                                 most_crossings / 1'000'000),
                     "too-many-crossings");
}

void Scanner::cross_edge(Vec from, Vec to, int first, int end) {
    // Each crossing takes more memory here than in the map.
    check_crossings(4 * (crossings_.size() + end - first));
    const Vec step = to - from;
    for (int line = first; line < end; ++line) {
        const double x = from.x + (lines_[line] - from.y) * step.x / step.y;
        const double turns = period_ > 0 ? std::floor(x / period_) : 0;
        crossings_.push_back({line, x - turns * period_});
        // Each turn further on, inside and outside change places along the whole line.
        if (static_cast<std::int64_t>(turns) % 2 != 0)
            crossings_.insert(crossings_.end(), {{line, 0}, {line, period_}});
    }
}

const std::vector<Scanner::Span>& Scanner::scan(const Polygon& polygon) {
    crossings_.clear();
    spans_.clear();
    for (const Ring& ring : polygon) {
        Vec from = ring.back();
        // The first line below `from`.
        auto line = static_cast<int>(std::ranges::upper_bound(lines_, from.y) - lines_.begin());
        for (const Vec to : ring) {
            const int start = line;
            while (line < std::ssize(lines_) && lines_[line] <= to.y) ++line;
            while (line > 0 && lines_[line - 1] > to.y) --line;
            if (line > start) cross_edge(from, to, start, line);
            if (line < start) cross_edge(to, from, line, start);
            from = to;
        }
    }
    if (crossings_.empty()) return spans_;
    const auto [top, bottom] = std::ranges::minmax(crossings_, {}, &Crossing::line);
    ends_.assign(bottom.line - top.line + 2, 0);
    for (const Crossing& crossing : crossings_) ++ends_[crossing.line - top.line + 1];
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    sorted_.resize(crossings_.size());
    for (const Crossing& crossing : crossings_) sorted_[ends_[crossing.line - top.line]++] = crossing.x;
    for (int line = top.line, at = 0; line <= bottom.line; ++line) {
        const int end = ends_[line - top.line];
        std::sort(sorted_.begin() + at, sorted_.begin() + end);
        for (; at < end; at += 2) {
            if (sorted_[at] < sorted_[at + 1]) spans_.push_back({line, sorted_[at], sorted_[at + 1]});
        }
    }
    return spans_;
}

Vec inner_point(const Feature& feature, double period) {
    const Polygon& largest =
        *std::ranges::max_element(feature.polygons, {}, [](const Polygon& polygon) { return area_of(polygon); });
    Box box;
    for (const Vec point : largest.front()) box.add(point);
    const double y = box.center().y;
    Scanner scanner({&y, 1}, period);
    const auto& spans = scanner.scan(largest);
    if (spans.empty()) {
        const Vec first = largest.front().front();
        return {period > 0 ? first.x - period * std::floor(first.x / period) : first.x, first.y};
    }
    const auto widest = std::ranges::max(spans, {}, [](const Scanner::Span& span) { return span.right - span.left; });
    return {(widest.left + widest.right) / 2, y};
}

}  // namespace mapbake::shapes
