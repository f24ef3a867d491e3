#include "mapbake/import/blots.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "mapbake/import/masks.hpp"

namespace mapbake {
namespace {

/// The usual width of what lies between cores: lines, blends or noise. 0 if nothing does.
int usual_gap(const Cores& cores) {
    std::vector<int> gaps;
    cores.labels.for_each_run([&](int y, int start, const Run& run) {
        if (y % 4 == 0 && run.value == 0 && start > 0 && run.end < cores.labels.width())
            gaps.push_back(run.end - start);
    });
    if (gaps.empty()) return 0;
    const auto middle = gaps.begin() + std::ssize(gaps) / 2;
    std::ranges::nth_element(gaps, middle);
    return *middle;
}

}  // namespace

RunImage far_from_cores(const Cores& cores, int distance) {
    return eroded(cores.labels.transformed([](auto label) { return label == 0 ? 1U : 0U; }), 1, distance);
}

void add_cores(Cores& cores, const Cores& more, const RunImage& mask) {
    const RunImage parts = combined(more.labels, mask, std::multiplies());
    const Pieces pieces = find_pieces(parts);
    std::vector<std::uint32_t> numbers(pieces.list.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (pieces.list[i].value == 0) continue;
        numbers[i] = static_cast<std::uint32_t>(cores.list.size());
        cores.list.push_back(more.list[pieces.list[i].value]);
        cores.list.back().build = pieces.list[i].build;
    }
    cores.labels = combined(cores.labels, paint_pieces(parts, pieces, numbers), std::plus());
}

int add_blots(const Drawing& drawing, Cores& cores) {
    const int gap = usual_gap(cores);
    const int reach = std::min(10 + gap + gap / 2, 200);
    const RunImage deep = far_from_cores(cores, reach);
    if (deep.highest_value() == 0) return reach;
    const RunImage blots = eroded(deep, 0, std::max(reach - gap, 0));
    const Pieces pieces = find_pieces(blots);
    std::vector<std::array<double, 4>> sums(pieces.list.size());
    blots.for_each_run([&](int y, int start, const Run& run) {
        if (run.value == 0) return;
        Four sum{};
        for (int x = start; x < run.end; ++x) sum += channels_of(drawing.row(y)[x]);
        for (int c = 0; c < 4; ++c) sums[pieces.of_run[&run - blots.runs().data()]].at(c) += sum[c];
    });
    std::vector<std::uint32_t> numbers(pieces.list.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto& [is_blot, build] = pieces.list[i];
        if (is_blot == 0) continue;
        Four mean{};
        for (int c = 0; c < 4; ++c) mean[c] = static_cast<float>(sums[i].at(c) / static_cast<double>(build.pixels));
        numbers[i] = static_cast<std::uint32_t>(cores.list.size());
        cores.list.push_back({shade_of(mean), build, true});
    }
    cores.labels = combined(cores.labels, paint_pieces(blots, pieces, numbers), std::plus());
    return reach;
}

}  // namespace mapbake
