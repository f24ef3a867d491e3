#include "mapbake/import/overlaps.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include "mapbake/import/find_scaling.hpp"

namespace mapbake {
namespace {

RunImage placed(const RunImage& before, const Placement& place, const RunImage& after) {
    RunImage result(after.width());
    for (int y = 0; y < after.height(); ++y) {
        int x = 0;
        const auto extend = [&](std::int64_t end, std::uint32_t label) {
            end = std::min<std::int64_t>(end, after.width());
            if (end > x) result.append(x = static_cast<int>(end), label);
        };
        if (y >= place.top && y < place.top + place.height) {
            extend(place.left, 0);
            const auto row = (2 * std::int64_t{y - place.top} + 1) * before.height() / (2 * place.height);
            for (const Run& run : before.row(static_cast<int>(row)))
                extend(place.left + std::int64_t{run.end} * place.width / before.width(), run.value);
        }
        extend(after.width(), 0);
    }
    return result;
}

/// The move on which most pairs of provinces of one size agree.
std::optional<Placement> find_move(const RunImage& before, const RunImage& after) {
    std::unordered_map<std::int64_t, Footprint> by_size;
    for (const Footprint& old : measure_footprints(before, before.highest_value())) by_size.emplace(old.pixels, old);
    std::map<std::pair<int, int>, int> votes;
    for (const Footprint& now : measure_footprints(after, after.highest_value())) {
        const auto old = by_size.find(now.pixels);
        if (now.pixels > 0 && old != by_size.end()) ++votes[{now.x - old->second.x, now.y - old->second.y}];
    }
    votes.erase({0, 0});
    const auto most = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    if (most == votes.end()) return std::nullopt;
    return Placement{most->first.first, most->first.second, before.width(), before.height()};
}

std::vector<Overlap> overlaps_in_place(const RunImage& before, const RunImage& after) {
    std::vector<std::int64_t> old_pixels(before.highest_value() + 1);
    std::vector<std::int64_t> new_pixels(after.highest_value() + 1);
    std::unordered_map<std::uint64_t, std::int64_t> shared;
    for (int y = 0; y < after.height(); ++y) {
        for_each_overlap(before.row(y), after.row(y), [&](int start, int end, std::uint32_t old, std::uint32_t now) {
            old_pixels[old] += end - start;
            new_pixels[now] += end - start;
            if (old != 0 && now != 0) shared[std::uint64_t{old} << 32U | now] += end - start;
        });
    }
    std::vector<Overlap> overlaps;
    for (const auto& [pair, pixels] : shared) {
        const auto old = static_cast<std::uint32_t>(pair >> 32U);
        const auto now = static_cast<std::uint32_t>(pair);
        const double likeness =
            static_cast<double>(pixels) / static_cast<double>(old_pixels[old] + new_pixels[now] - pixels);
        if (2 * pixels > std::min(old_pixels[old], new_pixels[now])) overlaps.push_back({old, now, likeness});
    }
    std::ranges::sort(overlaps, {}, [](const Overlap& o) { return std::tuple(-o.likeness, o.before, o.after); });
    return overlaps;
}

/// Pairs that are nearly the same count, and those that meet by chance hardly do.
double fit_of(const std::vector<Overlap>& overlaps) {
    double fit = 0;
    for (const Overlap& overlap : overlaps) fit += overlap.likeness * overlap.likeness * overlap.likeness;
    return fit;
}

}  // namespace

std::optional<Placement> placement_of(const Box& box) {
    constexpr double farthest = 1e8;
    const bool is_sound = box.width() >= 1 && box.height() >= 1 && std::min(box.left, box.top) > -farthest &&
                          std::max(box.right, box.bottom) < farthest;
    if (!is_sound) return std::nullopt;
    const auto whole = [](double value) { return static_cast<int>(std::lround(value)); };
    return Placement{whole(box.left), whole(box.top), whole(box.width()), whole(box.height())};
}

std::vector<Overlap> overlaps_at(const RunImage& before, const Placement& place, const RunImage& after) {
    return overlaps_in_place(placed(before, place, after), after);
}

Alignment find_overlaps(const RunImage& before, const RunImage& after) {
    std::vector<Placement> places{{0, 0, before.width(), before.height()}};
    if (before.width() != after.width() || before.height() != after.height())
        places.push_back({0, 0, after.width(), after.height()});
    if (const auto move = find_move(before, after)) places.push_back(*move);
    if (const auto scaled = placement_of(find_scaling(before, after).value_or(Box{}))) places.push_back(*scaled);
    Alignment best;
    for (const Placement& place : places) {
        std::vector<Overlap> overlaps = overlaps_at(before, place, after);
        if (fit_of(overlaps) <= fit_of(best.overlaps)) continue;
        // A fit to lines that were drawn again may be a pixel or two out.
        const int change = std::max({std::abs(place.left), std::abs(place.top), std::abs(place.width - before.width()),
                                     std::abs(place.height - before.height())});
        best = {std::move(overlaps), change <= 2};
    }
    return best;
}

}  // namespace mapbake
