#include "mapbake/core/footprints.hpp"

#include <algorithm>
#include <cmath>

namespace mapbake {
namespace {

/// The middle of the label's pixels above and below this one.
int middle_row(const RunImage& labels, int x, int y) {
    const std::uint32_t label = labels.at(x, y);
    int top = y;
    int bottom = y;
    while (top > 0 && labels.at(x, top - 1) == label) --top;
    while (bottom + 1 < labels.height() && labels.at(x, bottom + 1) == label) ++bottom;
    return (top + bottom) / 2;
}

int middle_column(const RunImage& labels, int x, int y) {
    const auto row = labels.row(y);
    const auto run = std::ranges::partition_point(row, [x](const Run& other) { return other.end <= x; });
    return ((run == row.begin() ? 0 : (run - 1)->end) + run->end - 1) / 2;
}

}  // namespace

std::vector<Footprint> measure_footprints(const RunImage& labels, std::size_t highest) {
    std::vector<Footprint> footprints(highest + 1);
    std::vector<std::int64_t> row_sums(highest + 1);
    labels.for_each_run([&](int y, int start, const Run& run) {
        footprints[run.value].pixels += run.end - start;
        row_sums[run.value] += std::int64_t{y} * (run.end - start);
    });
    // The centroid itself may lie outside, so start from a long run that is near to its row.
    std::vector<double> scores(highest + 1, -HUGE_VAL);
    labels.for_each_run([&](int y, int start, const Run& run) {
        Footprint& footprint = footprints[run.value];
        const double centre = static_cast<double>(row_sums[run.value]) / static_cast<double>(footprint.pixels);
        const double score = (run.end - start) / (4 + 4 * std::abs(y - centre) / std::sqrt(footprint.pixels));
        if (score <= scores[run.value]) return;
        scores[run.value] = score;
        footprint.x = (start + run.end - 1) / 2;
        footprint.y = y;
    });
    for (Footprint& footprint : footprints) {
        if (footprint.pixels == 0) continue;
        footprint.y = middle_row(labels, footprint.x, footprint.y);
        footprint.x = middle_column(labels, footprint.x, footprint.y);
    }
    return footprints;
}

}  // namespace mapbake
