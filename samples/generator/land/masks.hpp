#pragma once

#include "mapbake/core/pieces.hpp"

namespace mapbake::generator {

/// A picture of `combine(a, b)` for the pixels of two that have one size.
template <class Combine>
RunImage combined(const RunImage& a, const RunImage& b, const Combine& combine) {
    RunImage result(a.width());
    for (int y = 0; y < a.height(); ++y) {
        for_each_overlap(a.row(y), b.row(y), [&](int /*start*/, int end, std::uint32_t first, std::uint32_t second) {
            result.append(end, combine(first, second));
        });
    }
    return result;
}

/// `image` with each piece set to `value_of(index)`.
template <class Value>
RunImage repainted(const RunImage& image, const Pieces& pieces, const Value& value_of) {
    std::vector<std::uint32_t> values(pieces.list.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = value_of(i);
    return paint_pieces(image, pieces, values);
}

RunImage inverted(const RunImage& mask);

std::int64_t count_set(const RunImage& mask);

/// 1 within a square of `radius` around each pixel that is not 0.
RunImage dilated(const RunImage& mask, int radius);

/// How many pixels each piece has on the picture's edge.
std::vector<int> edge_pixels(const RunImage& image, const Pieces& pieces);

/// Gives each stray piece the value of the piece, not 0, that it has the longest border with. One that no chain of
/// strays joins to such a piece stays.
RunImage absorb_strays(const RunImage& image, const Pieces& pieces, std::vector<bool> is_stray);

}  // namespace mapbake::generator
