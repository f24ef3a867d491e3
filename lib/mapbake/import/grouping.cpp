#include "mapbake/import/grouping.hpp"

#include <algorithm>
#include <numeric>

#include "mapbake/import/shade_index.hpp"

namespace mapbake {
namespace {

/// As far as a colour profile or a lossy format moves a flat colour.
constexpr int farthest_snap = 24;

}  // namespace

DisjointSets group_by_shade(const Areas& areas, int tolerance) {
    std::vector<std::uint32_t> order(areas.list.size() - 1);
    std::iota(order.begin(), order.end(), 1);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return areas.list[i].largest_core; });
    ShadeIndex firsts(3 * tolerance);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    std::size_t crowded = 0;
    for (const std::uint32_t i : order) {
        const Area& area = areas.list[i];
        const auto near = firsts.near(area.core.shade);
        // The mean of a large core is far surer than a pixel is.
        const int alike = area.largest_core > 400 ? (tolerance + 1) / 2 : tolerance;
        if (!near.empty() && near.front().gap <= alike) {
            pairs.emplace_back(i, near.front().number);
        } else {
            firsts.add(area.core.shade, i);
            crowded += near.size();
        }
    }
    DisjointSets sets(areas.list.size());
    // Among so many shades, two are alike by chance.
    if (crowded > 3 * (order.size() - pairs.size())) return sets;
    for (const auto& [area, first] : pairs) sets.join(static_cast<int>(area), static_cast<int>(first));
    return sets;
}

bool are_shades_unique(const Areas& areas, DisjointSets& groups, int tolerance) {
    std::int64_t balance = 0;
    const std::int64_t mean_pixels =
        std::int64_t{areas.labels.width()} * areas.labels.height() / std::ssize(areas.list);
    for (const Contact& contact : areas.contacts) {
        const Area& a = areas.list[contact.a];
        const Area& b = areas.list[contact.b];
        // Two small ones may be a province that its name cuts in two.
        const int weight = a.pixels + b.pixels > mean_pixels ? -50 : -10;
        balance += (shade_gap(a.core.shade, b.core.shade) <= tolerance ? weight : 1) * contact.length;
    }
    const std::vector<Surroundings> around = survey(areas);
    std::vector<int> uses(areas.list.size());
    int shades = 0;
    int repeats = 0;
    for (std::size_t i = 1; i < areas.list.size(); ++i) {
        if (around[i].neighbors > 1) ++(uses[groups.find(static_cast<int>(i))]++ == 0 ? shades : repeats);
    }
    return areas.are_outlined() ? balance >= 0 && repeats * 4 <= shades : repeats <= shades;
}

std::vector<std::optional<std::uint32_t>> snap_shades(const Areas& areas, const std::vector<Shade>& shades,
                                                      int tolerance) {
    ShadeIndex index(farthest_snap);
    for (std::uint32_t i = 0; i < shades.size(); ++i) index.add(shades[i], i);
    std::vector<std::optional<std::uint32_t>> snapped(areas.list.size());
    std::vector<int> least_gaps(shades.size(), farthest_snap);
    for (std::size_t i = 1; i < snapped.size(); ++i) {
        const auto near = index.near(areas.list[i].core.shade);
        if (near.empty()) continue;
        snapped[i] = near.front().number;
        least_gaps[near.front().number] = std::min(least_gaps[near.front().number], near.front().gap);
    }
    // A shade that some other area fits much better is not this one's.
    for (std::size_t i = 1; i < snapped.size(); ++i) {
        if (snapped[i] &&
            shade_gap(areas.list[i].core.shade, shades[*snapped[i]]) > least_gaps[*snapped[i]] + 2 + tolerance)
            snapped[i].reset();
    }
    return snapped;
}

}  // namespace mapbake
