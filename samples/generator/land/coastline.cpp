#include "coastline.hpp"

#include <algorithm>
#include <set>

#include "masks.hpp"

namespace mapbake::generator {

bool is_line_drawing(const RunImage& ink) {
    if (count_set(ink) * 6 > std::int64_t{ink.width()} * ink.height()) return false;
    const double widest = std::max(8.0, std::min(ink.width(), ink.height()) / 50.0);
    std::int64_t all = 0;
    std::int64_t strokes = 0;
    // The pixels of a fine line may touch at their corners only.
    for (const auto& [value, build] : find_pieces(dilated(ink, 1)).list) {
        if (value == 0) continue;
        all += build.pixels;
        if (build.width() <= widest && build.elongation() >= 25) strokes += build.pixels;
    }
    return 2 * strokes > all;
}

std::optional<RunImage> fill_coastline(const RunImage& ink) {
    const Pieces pieces = find_pieces(ink);
    std::vector<std::set<std::uint32_t>> neighbors(pieces.list.size());
    for_each_contact(repainted(ink, pieces, [](std::size_t i) { return static_cast<std::uint32_t>(i); }), false,
                     [&](std::uint32_t a, std::uint32_t b) { neighbors[a].insert(b), neighbors[b].insert(a); });
    std::vector<int> on_edge = edge_pixels(ink, pieces);
    for (std::size_t i = 0; i < on_edge.size(); ++i) on_edge[i] = pieces.list[i].value == 0 ? on_edge[i] : -1;

    // Ink and areas take turns on the way in, so water comes at every fourth step.
    std::vector<std::uint32_t> found{static_cast<std::uint32_t>(std::ranges::max_element(on_edge) - on_edge.begin())};
    std::vector<int> steps(pieces.list.size(), -1);
    steps[found.front()] = 0;
    for (std::size_t next = 0; next < found.size(); ++next) {
        const std::uint32_t piece = found[next];
        for (const std::uint32_t other : neighbors[piece]) {
            if (steps[other] >= 0) continue;
            steps[other] = steps[piece] + 1;
            found.push_back(other);
        }
    }
    RunImage land = repainted(ink, pieces, [&](std::size_t i) { return steps[i] % 4 != 0 ? 1U : 0U; });
    if (count_set(land) < 3 * count_set(ink)) return std::nullopt;
    return land;
}

}  // namespace mapbake::generator
