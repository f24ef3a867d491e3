#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "mapbake/import/cores.hpp"

/// What it costs a core to reach a pixel. A path's cost is the sum of `leave` for each pixel behind it, and `enter` for
/// each pixel after its first. A `step` is 5 across a side, and 7 across a corner.
namespace mapbake {

/// Lightness, two hues and alpha. Lightness counts most, since lossy formats blur only the hue.
inline Four tone_of(Shade shade) {
    const Four rgba = channels_of(shade);
    return (rgba[0] * Four{0.3F, 0.21F, -0.075F, 0} + rgba[1] * Four{0.59F, -0.177F, -0.1475F, 0}) +
           (rgba[2] * Four{0.11F, -0.033F, 0.2225F, 0} + rgba * Four{0, 0, 0, 1});
}

/// For each of four shades, the sum of its channels' differences from `shade`.
inline Four differences(FourInts shades, Shade shade) {
    using Bytes = std::uint8_t __attribute__((vector_size(16)));
    const auto a = std::bit_cast<Bytes>(shades);
    const auto b = std::bit_cast<Bytes>(FourInts{} + static_cast<std::int32_t>(shade));
    const auto gaps = std::bit_cast<FourInts>((a > b ? a : b) - (a < b ? a : b));
    const FourInts pairs = (gaps & 0xFF00FF) + (gaps >> 8 & 0xFF00FF);
    return __builtin_convertvector((pairs + (pairs >> 16)) & 0xFFFF, Four);
}

/// The cost is the amount of ink that is crossed, so the two sides of a line meet in its middle.
class InkTolls {
public:
    InkTolls(const Drawing& drawing, const std::vector<Core>& cores, int tolerance)
        : drawing_(drawing), cores_(cores), noise_(static_cast<float>(1 + 7 * tolerance)) {}

    static constexpr bool runs_far = false;

    static int leave(int toll, int step) { return step * (toll + 8); }
    static int enter(int toll, int step) { return step * toll; }

    /// How far the pixel is from the core's shade, as a share of the farthest one around it: so ink costs a dark
    /// province as much as a light one.
    [[nodiscard, gnu::always_inline]] int toll(int x, int y, std::uint32_t core) const {
        // A blot would run along the lines, which have its shade.
        if (cores_[core].is_blot) return shade_gap(cores_[core].shade, opaque_shade) < 48 ? 120 : 60;
        const Shade* here = drawing_.row(y) + x;
        const auto at = [&](bool is_inside, int offset) { return static_cast<int>(here[is_inside ? offset : 0]); };
        const int width = drawing_.width();
        const Shade shade = cores_[core].shade;
        const Four around = differences(
            FourInts{at(x > 0, -1), at(x + 1 < width, 1), at(y > 0, -width), at(y + 1 < drawing_.height(), width)},
            shade);
        const float own = differences(FourInts{at(true, 0)}, shade)[0];
        const float share = own / std::max(std::max(own, noise_),
                                           std::max(std::max(around[0], around[1]), std::max(around[2], around[3])));
        return static_cast<int>(120 * share * share);
    }

private:
    const Drawing& drawing_;
    const std::vector<Core>& cores_;
    float noise_;
};

/// For blurred borders without lines. A pixel's own shade counts far more than the way to it, so that a sharp corner,
/// which has no core, stays whole. The way counts a little, so that no third colour runs along a blend of two others.
class ShadeTolls {
public:
    ShadeTolls(const Drawing& drawing, const std::vector<Core>& cores) : drawing_(drawing), tones_(cores.size()) {
        std::ranges::transform(cores, tones_.begin(), tone_of, &Core::shade);
    }

    /// Paths may be long and winding, and run along a border.
    static constexpr bool runs_far = true;

    static int leave(int toll, int step) { return step - toll * 8; }
    static int enter(int toll, int /*step*/) { return toll * 16; }

    [[nodiscard, gnu::always_inline]] int toll(int x, int y, std::uint32_t core) const {
        return std::min(static_cast<int>(2 * std::sqrt(squared_length(tone_of(drawing_.row(y)[x]) - tones_[core]))),
                        255);
    }

    /// `own`, unless a blend of the cores on its two sides explains the pixel as well: then the nearer of those.
    [[nodiscard]] std::uint32_t owner_between(int x, int y, std::uint32_t own, std::uint32_t one,
                                              std::uint32_t other) const {
        const Four tone = tone_of(drawing_.row(y)[x]);
        const Four along = tones_[other] - tones_[one];
        const float share = std::clamp(sum_of((tone - tones_[one]) * along) / (squared_length(along) + 1), 0.F, 1.F);
        if (squared_length(tone - tones_[one] - along * share) > squared_length(tone - tones_[own]) + 25) return own;
        return share < 0.5F ? one : other;
    }

private:
    const Drawing& drawing_;
    std::vector<Four> tones_;
};

}  // namespace mapbake
