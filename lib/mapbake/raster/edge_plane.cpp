#include "mapbake/raster/edge_plane.hpp"

#include <numeric>

#include "mapbake/compute/parameters.hpp"
#include "mapbake/core/numbers.hpp"

namespace mapbake {

std::size_t edge_plane_size(int rows, PaddedRow layout) {
    return std::size_t{2} * layout.pitch * ceil_div<int>(rows, kernels::STRIP);
}

namespace {

template <bool HasLeftEdges>
void paint_edge_plane(const RunImage& labels, RowRange rows, bool wrap, PaddedRow layout, std::uint16_t* plane) {
    std::fill_n(plane, edge_plane_size(rows.count(), layout), 0);
    for (int first = rows.first; first < rows.end; first += kernels::STRIP, plane += 2 * layout.pitch) {
        std::uint16_t* above = plane + kernels::EDGE_ABOVE * layout.pitch + layout.margin;
        for (int y = first; y < std::min(first + kernels::STRIP, rows.end); ++y) {
            const auto bit = static_cast<std::uint16_t>(1U << (y - first));
            const auto runs = labels.row(y);
            if constexpr (HasLeftEdges) {
                std::uint16_t* left = plane + kernels::EDGE_LEFT * layout.pitch + layout.margin;
                for (const Run& run : runs.first(runs.size() - 1)) left[run.end] |= bit;
                if (wrap && runs.front().value != runs.back().value) left[0] |= bit;
            }
            // Only where an edge starts or stops. One pass then fills them in for the whole strip.
            bool was_edge = false;
            for_each_overlap(labels.row(std::max(y - 1, 0)), runs, [&](int start, int, auto upper, auto lower) {
                const bool is_edge = upper != lower;
                above[start] |= static_cast<std::uint16_t>(bit * static_cast<int>(is_edge != was_edge));
                was_edge = is_edge;
            });
        }
        std::inclusive_scan(above, above + layout.width, above,
                            [](std::uint16_t a, std::uint16_t b) { return static_cast<std::uint16_t>(a ^ b); });
        if (!wrap) continue;
        layout.wrap_margins(plane);
        if constexpr (HasLeftEdges) layout.wrap_margins(plane + layout.pitch);
    }
}

}  // namespace

void paint_edges(const RunImage& labels, RowRange rows, bool wrap, PaddedRow layout, std::uint16_t* plane) {
    paint_edge_plane<true>(labels, rows, wrap, layout, plane);
}

void paint_edges_above(const RunImage& labels, RowRange rows, bool wrap, PaddedRow layout, std::uint16_t* plane) {
    paint_edge_plane<false>(labels, rows, wrap, layout, plane);
}

}  // namespace mapbake
