#include "mapbake/raster/edge_plane.hpp"

#include "mapbake/compute/parameters.hpp"

namespace mapbake {

void paint_edges(const RunImage& labels, RowRange rows, bool wrap, PaddedRow layout, std::uint8_t* plane) {
    std::memset(plane, 0, static_cast<std::size_t>(layout.pitch) * rows.count());
    for (int y = rows.first; y < std::min(rows.end, labels.height()); ++y, plane += layout.pitch) {
        std::uint8_t* bits = plane + layout.margin;
        const auto runs = labels.row(y);
        if (y > 0) {
            for_each_overlap(labels.row(y - 1), runs, [&](int start, int end, auto above, auto below) {
                bits[start] = above != below ? kernels::EDGE_ABOVE : 0;
                if (above != below && end - start > 1) std::fill(bits + start, bits + end, kernels::EDGE_ABOVE);
            });
        }
        for (const Run& run : runs.first(runs.size() - 1)) bits[run.end] |= kernels::EDGE_LEFT;
        if (!wrap) continue;
        if (runs.front().value != runs.back().value) bits[0] |= kernels::EDGE_LEFT;
        layout.wrap_margins(plane);
    }
}

}  // namespace mapbake
