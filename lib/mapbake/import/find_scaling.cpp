#include "mapbake/import/find_scaling.hpp"

#include <algorithm>
#include <cmath>

#include "mapbake/core/footprints.hpp"

namespace mapbake {
namespace {

struct Landmark {
    double area = 0;
    Vec center;
    Vec inside;
};

/// By label. That of 0 has no area.
std::vector<Landmark> measure_landmarks(const RunImage& labels) {
    std::vector<Landmark> landmarks;
    for (const Footprint& one : measure_footprints(labels, labels.highest_value()))
        landmarks.push_back({static_cast<double>(one.pixels), {}, {one.x + 0.5, one.y + 0.5}});
    for (int y = 0; y < labels.height(); ++y) {
        double start = 0;
        for (const Run& run : labels.row(y)) {
            Landmark& landmark = landmarks[run.value];
            if (run.value != 0)
                landmark.center =
                    landmark.center + Vec{(start + run.end) / 2, y + 0.5} * ((run.end - start) / landmark.area);
            start = run.end;
        }
    }
    landmarks[0].area = 0;
    return landmarks;
}

std::vector<Landmark> largest_landmarks(std::vector<Landmark> landmarks, std::size_t count) {
    std::erase_if(landmarks, [](const Landmark& landmark) { return landmark.area == 0; });
    std::ranges::stable_sort(landmarks, std::greater(), &Landmark::area);
    landmarks.resize(std::min(landmarks.size(), count));
    return landmarks;
}

struct Scaling {
    double scale = 1;
    Vec shift;
    /// How many landmarks it was fitted to.
    int support = 0;

    [[nodiscard]] Vec apply(Vec point) const { return point * scale + shift; }
};

/// The least-squares fit to those of `probes` that `guess` puts on a like landmark of `after`.
Scaling refit(const Scaling& guess, const std::vector<Landmark>& probes, const RunImage& after,
              const std::vector<Landmark>& landmarks) {
    Vec from;
    Vec to;
    double squares = 0;
    double products = 0;
    int count = 0;
    for (const Landmark& probe : probes) {
        const Vec at = guess.apply(probe.inside);
        if (at.x < 0 || at.y < 0 || at.x >= after.width() || at.y >= after.height()) continue;
        const Landmark& found = landmarks[after.at(static_cast<int>(at.x), static_cast<int>(at.y))];
        const double area = probe.area * guess.scale * guess.scale;
        const Vec miss = found.center - guess.apply(probe.center);
        if (std::abs(found.area - area) > 0.15 * area || dot(miss, miss) > 0.04 * area) continue;
        from = from + probe.center;
        to = to + found.center;
        squares += dot(probe.center, probe.center);
        products += dot(probe.center, found.center);
        ++count;
    }
    if (count < 3) return {guess.scale, guess.shift};
    const double spread = squares - dot(from, from) / count;
    const double scale = spread > 1 ? (products - dot(from, to) / count) / spread : guess.scale;
    return {scale, (to - from * scale) * (1.0 / count), count};
}

}  // namespace

std::optional<Box> find_scaling(const RunImage& before, const RunImage& after) {
    const std::vector<Landmark> landmarks = measure_landmarks(after);
    const std::vector<Landmark> probes = largest_landmarks(measure_landmarks(before), 200);
    const std::vector<Landmark> targets = largest_landmarks(landmarks, 60);
    // Some large province is likely to be whole in both pictures, and each pair suggests a scale and a shift.
    Scaling best;
    for (const Landmark& anchor : largest_landmarks(probes, 20)) {
        for (const Landmark& target : targets) {
            const double scale = std::sqrt(target.area / anchor.area);
            Scaling scaling = refit({scale, target.center - anchor.center * scale}, probes, after, landmarks);
            for (int round = 0; round < 2 && scaling.support > 0; ++round)
                scaling = refit(scaling, probes, after, landmarks);
            if (scaling.support > best.support) best = scaling;
        }
    }
    if (best.support == 0) return std::nullopt;
    return Box{0, 0, 1.0 * before.width(), 1.0 * before.height()}.scaled(best.scale).moved(best.shift);
}

}  // namespace mapbake
