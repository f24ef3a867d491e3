#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "mapbake/core/color.hpp"
#include "mapbake/model/style.hpp"

namespace mapbake {

/// The stripes in some part of the map at one scale. A stripe starts wherever x + y, in source pixels, is a multiple of
/// the spacing. A pixel's weight is the stripes' share of a horizontal line through its middle.
class StripePattern {
public:
    /// `corner` is the sum of the first pixel's column and row, in the whole map at this scale.
    StripePattern(const Stripes& stripes, double scale, int corner, int width, int height) : weights_(width + height) {
        const auto covered_before = [&](double pixels) {
            const double turns = pixels / (stripes.spacing * scale);
            return (std::floor(turns) * stripes.share + std::min(turns - std::floor(turns), stripes.share)) *
                   stripes.spacing * scale;
        };
        for (int i = 0; i < width + height; ++i) {
            const double share = covered_before(corner + i + 1.5) - covered_before(corner + i + 0.5);
            weights_[i] = static_cast<std::uint8_t>(std::lround(255 * share));
        }
    }

    /// Hatches one channel of the row `y`, from the column `start` up to `end`.
    void paint(std::uint8_t* row, int y, int start, int end, int stripe) const {
        for (int x = start; x < end; ++x) row[x] = blend(row[x], stripe, weights_[x + y]);
    }

private:
    std::vector<std::uint8_t> weights_;
};

}  // namespace mapbake
