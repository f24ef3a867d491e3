#pragma once

#include "mapbake/core/runs.hpp"

namespace mapbake {

/// In a mask of 0 and 1, takes `radius` pixels off every side of what has the value `side`, but not along the edge.
RunImage eroded(const RunImage& mask, std::uint32_t side, int radius);

/// For each label below `count`, how much of the picture's edge it has.
std::vector<std::int64_t> edge_lengths(const RunImage& labels, std::size_t count);

/// Each pixel is `combine` of its values in two pictures of one size.
template <class Combine>
RunImage combined(const RunImage& one, const RunImage& other, const Combine& combine) {
    RunImage result(one.width());
    for (int y = 0; y < one.height(); ++y)
        for_each_overlap(one.row(y), other.row(y),
                         [&](int, int end, auto a, auto b) { result.append(end, combine(a, b)); });
    return result;
}

}  // namespace mapbake
