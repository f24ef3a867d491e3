#include "mapbake/import/noise.hpp"

#include <algorithm>

#include "mapbake/world/drawing_signs.hpp"

namespace mapbake {
namespace {

/// The first `rows` of each strip.
RunImage sample_rows(const Drawing& drawing, int rows) {
    RunImage sample(drawing.width());
    for (const RowRange strip : sample_strips(drawing.height())) {
        for (int y = strip.first; y < std::min(strip.end, strip.first + rows); ++y) {
            const Shade* row = drawing.row(y);
            for (int x = 1; x <= drawing.width(); ++x) {
                if (x == drawing.width() || row[x] != row[x - 1]) sample.append(x, row[x - 1]);
            }
        }
    }
    return sample;
}

}  // namespace

PictureNoise measure_noise(const Drawing& drawing) {
    const RunImage sample = sample_rows(drawing, drawing.height() < 200 ? drawing.height() : 3);
    RunCensus census = take_census(sample, {{0, sample.height()}});
    if (census.is_noisy()) {
        const auto high = census.ripples.begin() + std::ssize(census.ripples) * 9 / 10;
        std::ranges::nth_element(census.ripples, high);
        return {std::clamp(2 + *high * 2 / 3, least_tolerance, 20)};
    }
    const bool is_dithered =
        3 * census.fleeting_pixels > census.pixels && 20 * census.fleeting_colors < census.fleeting_runs;
    // A palette may have the very colours of some areas, and mix the others.
    const bool is_partly_dithered = census.colors <= 256 && 100 * census.alternations > census.pixels;
    return {.is_dithered = is_dithered || is_partly_dithered};
}

bool is_shaded(const Drawing& drawing) {
    std::int64_t pixels = 0;
    std::int64_t steps = 0;
    std::int64_t slight_steps = 0;
    for (const RowRange strip : sample_strips(drawing.height())) {
        for (int y = strip.first + 1; y < strip.end; y += 6, pixels += drawing.width()) {
            const Shade* row = drawing.row(y);
            const Shade* above = drawing.row(y - 1);
            for (int x = 1; x < drawing.width(); ++x) {
                for (const Shade beside : {row[x - 1], above[x]}) {
                    if (beside == row[x]) continue;
                    ++steps;
                    slight_steps += static_cast<int>(shade_gap(beside, row[x]) <= 2);
                }
            }
        }
    }
    return 3 * slight_steps > steps || 20 * slight_steps > pixels;
}

}  // namespace mapbake
