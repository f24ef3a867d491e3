#pragma once

#include <algorithm>
#include <cstdint>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/runs.hpp"

namespace mapbake {

/// A rectangle of a map's pixels. The right and the bottom are one past the last. On a map that wraps, its columns may
/// lie beyond either side.
struct Window {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    [[nodiscard]] int width() const { return right - left; }
    [[nodiscard]] int height() const { return bottom - top; }

    /// With `by` more pixels all round, as far as a map of this size has them.
    [[nodiscard]] Window grown(int by, int map_width, int map_height, bool wrap) const {
        return {wrap ? left - by : std::max(left - by, 0), std::max(top - by, 0),
                wrap ? right + by : std::min(right + by, map_width), std::min(bottom + by, map_height)};
    }

    /// Calls `visit(part, offset)` for each stretch of columns between two seams, from the left. `part` lies within the
    /// map, and starts `offset` columns into this window.
    template <class Visit>
    void for_each_part(int map_width, const Visit& visit) const {
        for (int offset = 0; offset < width();) {
            const int start = wrap_around(left + offset, map_width);
            const Window part{start, top, std::min(start + width() - offset, map_width), bottom};
            visit(part, offset);
            offset += part.width();
        }
    }

    bool operator==(const Window&) const = default;
};

/// What `window` shows of `image`, with each value replaced by `replace(value)`.
template <class Replace>
RunImage crop(const RunImage& image, const Window& window, const Replace& replace) {
    RunImage result(window.width());
    for (int y = window.top; y < window.bottom; ++y) {
        const auto runs = image.row(y);
        window.for_each_part(image.width(), [&](const Window& part, int offset) {
            for (auto run = std::ranges::upper_bound(runs, part.left, {}, &Run::end);; ++run) {
                result.append(std::min(run->end, part.right) - part.left + offset, replace(run->value));
                if (run->end >= part.right) break;
            }
        });
    }
    return result;
}

}  // namespace mapbake
