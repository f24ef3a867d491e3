#include "mapbake/import/overlaps.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_map>

namespace mapbake {
namespace {

/// Where the earlier picture lies in the later one.
struct Placement {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
};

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

std::vector<Overlap> find_overlaps(const RunImage& before, const RunImage& after) {
    std::vector<Placement> places{{0, 0, before.width(), before.height()}};
    if (before.width() != after.width() || before.height() != after.height())
        places.push_back({0, 0, after.width(), after.height()});
    if (const auto move = find_move(before, after)) places.push_back(*move);
    std::vector<Overlap> best;
    for (const Placement& place : places) {
        std::vector<Overlap> overlaps = overlaps_in_place(placed(before, place, after), after);
        if (fit_of(overlaps) > fit_of(best)) best = std::move(overlaps);
    }
    return best;
}

}  // namespace mapbake
