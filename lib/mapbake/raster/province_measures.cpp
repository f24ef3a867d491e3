#include "mapbake/raster/province_measures.hpp"

#include <algorithm>
#include <tuple>

#include "mapbake/compute/host_device.hpp"
#include "mapbake/core/id_map.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/raster/field.hpp"

namespace mapbake {
namespace {

/// Deeper than this, any pixel is well inside.
constexpr int depth_radius = 120;

/// The greater the better: the depth, then how near the middle, then the place, so that threads cannot change the
/// choice.
using Merit = std::tuple<int, std::int64_t, int, int>;

void consider_row(const RunImage& lookup, int y, const std::uint8_t* depths, const IdMap& numbers,
                  std::span<const ProvinceMeasures> provinces, std::vector<Merit>& best) {
    int x = 0;
    for (const Run& run : lookup.row(y)) {
        const std::size_t index = numbers.get(run.value) - 1;
        const ProvinceMeasures& box = provinces[index];
        for (; x < run.end; ++x) {
            const int to_edge = std::min({x + 1, y + 1, lookup.width() - x, lookup.height() - y});
            const int depth = std::min<int>(depths[x], to_edge * 255 / depth_radius);
            if (depth < std::get<0>(best[index])) continue;
            const std::int64_t dx = 2 * x + 1 - box.left - box.right;
            const std::int64_t dy = 2 * y + 1 - box.top - box.bottom;
            best[index] = std::max(best[index], {depth, -dx * dx - dy * dy, y, x});
        }
    }
}

}  // namespace

std::vector<ProvinceMeasures> measure_provinces(const RunImage& lookup) {
    std::vector<ProvinceMeasures> provinces;
    IdMap numbers;
    lookup.for_each_run([&](int y, int start, const Run& run) {
        if (numbers.get(run.value) == 0) {
            provinces.push_back({.id = run.value, .left = start, .top = y});
            numbers.set(run.value, static_cast<std::uint32_t>(provinces.size()));
        }
        ProvinceMeasures& province = provinces[numbers.get(run.value) - 1];
        province.pixels += run.end - start;
        province.left = std::min(province.left, start);
        province.right = std::max(province.right, run.end);
        province.bottom = y + 1;
    });
    std::vector<std::vector<Merit>> best(thread_count(), std::vector<Merit>(provinces.size()));
    const Picture depths = distance_field(lookup, {.radius = depth_radius}, host_device());
    const auto consider_band = [&](int band, int worker, const auto& paint) {
        int y = depths.band(band).first;
        paint([&](const Rows& rows) {
            for (int i = 0; i < rows.count; ++i)
                consider_row(lookup, y++, rows.row(i), numbers, provinces, best[worker]);
        });
    };
    paint_bands(depths, consider_band, nullptr);
    for (std::size_t index = 0; index < provinces.size(); ++index) {
        Merit merit;
        for (const auto& found : best) merit = std::max(merit, found[index]);
        std::tie(std::ignore, std::ignore, provinces[index].anchor_y, provinces[index].anchor_x) = merit;
    }
    std::ranges::sort(provinces, {}, &ProvinceMeasures::id);
    return provinces;
}

}  // namespace mapbake
