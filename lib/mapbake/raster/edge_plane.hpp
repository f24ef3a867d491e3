#pragma once

#include <cstdint>

#include "mapbake/core/runs.hpp"

namespace mapbake {

/// Where a picture's row lies in a row of a kernel's buffer.
struct PaddedRow {
    int width = 0;
    int margin = 0;  ///< Elements before the picture.
    int pitch = 0;

    /// Fills the margins of `row`, on both sides, with the picture repeated.
    template <class T>
    void wrap_margins(T* row) const {
        T* picture = row + margin;
        for (int x = -1; x >= -margin; --x) picture[x] = picture[x + width];
        for (int x = width; x < pitch - margin; ++x) picture[x] = picture[x - width];
    }

    /// Fills them with the first and the last pixel.
    template <class T>
    void extend_margins(T* row) const {
        std::fill_n(row, margin, row[margin]);
        std::fill(row + margin + width, row + pitch, row[margin + width - 1]);
    }

    template <class T>
    void fill_margins(T* row, bool wrap) const {
        wrap ? wrap_margins(row) : extend_margins(row);
    }
};

/// How many elements the edge plane of that many rows has.
std::size_t edge_plane_size(int rows, PaddedRow layout);

/// Writes the edge plane of `rows`, as kernels/parameters.h describes it. The picture's own edge is none, unless it
/// wraps there.
void paint_edges(const RunImage& labels, RowRange rows, bool wrap, PaddedRow layout, std::uint16_t* plane);
/// The same, with no left edges.
void paint_edges_above(const RunImage& labels, RowRange rows, bool wrap, PaddedRow layout, std::uint16_t* plane);

}  // namespace mapbake
