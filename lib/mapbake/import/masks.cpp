#include "mapbake/import/masks.hpp"

#include <algorithm>

namespace mapbake {

RunImage eroded(const RunImage& mask, std::uint32_t side, int radius) {
    const std::uint32_t other = 1 - side;
    RunImage result(mask.width());
    mask.for_each_run([&](int /*y*/, int start, const Run& run) {
        const int from = start == 0 ? 0 : start + radius;
        const int to = run.end == mask.width() ? run.end : run.end - radius;
        const bool stays = run.value == side && from < to;
        if (stays && from > start) result.append(from, other);
        if (stays) result.append(to, side);
        if (!stays || to < run.end) result.append(run.end, other);
    });
    for (const int direction : {-1, 1}) {
        // Each pass doubles the rows that are taken into account.
        for (int done = 0, step = 1; done < radius; done += step, step = std::min(done + 1, radius - done)) {
            RunImage next(mask.width());
            for (int y = 0; y < mask.height(); ++y) {
                for_each_overlap(result.row(y), result.row(std::clamp(y + direction * step, 0, mask.height() - 1)),
                                 [&](int, int end, auto a, auto b) { next.append(end, a == side ? b : other); });
            }
            result = std::move(next);
        }
    }
    return result;
}

std::vector<std::int64_t> edge_lengths(const RunImage& labels, std::size_t count) {
    std::vector<std::int64_t> lengths(count);
    for (int y = 0; y < labels.height(); ++y) {
        ++lengths[labels.row(y).front().value];
        ++lengths[labels.row(y).back().value];
    }
    for (const int y : {0, labels.height() - 1}) {
        int start = 0;
        for (const Run& run : labels.row(y)) lengths[run.value] += run.end - std::exchange(start, run.end);
    }
    return lengths;
}

}  // namespace mapbake
