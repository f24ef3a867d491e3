#include "mapbake/import/shapes/rasterize.hpp"

#include <algorithm>
#include <queue>

#include "mapbake/core/parallel.hpp"
#include "mapbake/import/shapes/scanner.hpp"

namespace mapbake::shapes {
namespace {

struct LabelledPolygon {
    const Polygon* polygon = nullptr;
    std::uint32_t label = 0;
    double area = 0;
};

/// A polygon's pixels in one row.
struct Stroke {
    std::uint16_t start = 0;
    std::uint16_t end = 0;
    /// Its polygon's place, from the bottom of the pile.
    std::uint32_t rank = 0;
};

/// Appends the row that `strokes` make, from the left.
void paint_row(std::vector<Stroke>& strokes, const std::vector<LabelledPolygon>& pile, RunImage& image) {
    std::ranges::sort(strokes, {}, &Stroke::start);
    const auto is_lower = [](Stroke a, Stroke b) { return a.rank < b.rank; };
    std::priority_queue<Stroke, std::vector<Stroke>, decltype(is_lower)> open(is_lower);
    auto next = strokes.begin();
    for (int x = 0; x < image.width();) {
        while (!open.empty() && open.top().end <= x) open.pop();
        for (; next != strokes.end() && next->start == x; ++next) open.push(*next);
        x = next != strokes.end() ? next->start : image.width();
        if (!open.empty()) x = std::min<int>(x, open.top().end);
        image.append(x, open.empty() ? 0 : pile[open.top().rank].label);
    }
}

}  // namespace

RunImage rasterize(const std::vector<Feature>& features, const std::vector<std::uint32_t>& labels, const Frame& frame) {
    std::vector<LabelledPolygon> pile;
    for (std::size_t i = 0; i < features.size(); ++i) {
        for (const Polygon& polygon : features[i].polygons) pile.push_back({&polygon, labels[i], area_of(polygon)});
    }
    std::ranges::stable_sort(pile, std::greater(), &LabelledPolygon::area);

    const auto column = [&](double x) {
        return static_cast<std::uint16_t>(std::clamp(x * frame.pixels_per_unit + 0.5, 0.0, 1.0 * frame.width));
    };
    std::vector<std::vector<Stroke>> rows(frame.rows.size());
    std::vector<Scanner> scanners(thread_count(), Scanner(frame.rows, frame.period));
    std::size_t crossings = 0;
    pipeline_in_batches(
        pile.size(), 64,
        [&](std::size_t first, std::size_t end, int worker) {
            std::vector<std::pair<int, Stroke>> strokes;
            for (auto rank = static_cast<std::uint32_t>(first); rank < end; ++rank) {
                for (const auto& [row, left, right] : scanners[worker].scan(*pile[rank].polygon))
                    strokes.emplace_back(row, Stroke{column(left), column(right), rank});
                check_crossings(2 * strokes.size());
            }
            return strokes;
        },
        [&](const std::vector<std::pair<int, Stroke>>& strokes) {
            check_crossings(crossings += 2 * strokes.size());
            for (const auto& [row, stroke] : strokes) {
                if (stroke.start < stroke.end) rows[row].push_back(stroke);
            }
        });

    RunImage image(frame.width);
    pipeline_in_batches(
        rows.size(), 128,
        [&](std::size_t first, std::size_t end, int /*worker*/) {
            RunImage band(frame.width);
            for (std::size_t row = first; row < end; ++row) paint_row(rows[row], pile, band);
            return band;
        },
        [&](const RunImage& band) { image.append_rows(band); });
    return image;
}

}  // namespace mapbake::shapes
