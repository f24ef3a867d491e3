#pragma once

#include <cstdint>
#include <memory>

#include "mapbake/core/four.hpp"
#include "mapbake/core/image.hpp"

namespace mapbake {

/// R + 256 G + 65536 B + 2^24 A. Every pixel that is wholly transparent is 0.
using Shade = std::uint32_t;

constexpr Shade opaque_shade = 0xFF000000U;

inline Four channels_of(Shade shade) {
    // Each channel is masked where it lies and scaled down, since the oldest x86-64 cannot shift lanes apart.
    const FourInts bits = (FourInts{} + static_cast<std::int32_t>(shade)) & FourInts{0xFF, 0xFF00, 0xFF0000, 0};
    const FourInts alpha = FourInts{0, 0, 0, -1} & static_cast<std::int32_t>(shade >> 24U);
    return __builtin_convertvector(bits | alpha, Four) * Four{1, 0x1p-8F, 0x1p-16F, 1};
}

inline float squared_length(Four channels) {
    return sum_of(channels * channels);
}

/// Rounds channels of 0 to 255.
Shade shade_of(Four channels);

/// The greatest difference in any channel.
int shade_gap(Shade a, Shade b);

/// Rounds each channel up or down.
constexpr Shade mean_of_two(Shade a, Shade b, bool rounds_up) {
    const Shade half_difference = (a ^ b) >> 1U & 0x7F7F7F7FU;
    return rounds_up ? (a | b) - half_difference : (a & b) + half_difference;
}

/// Whether `shade` is some of `one` and some of `other`, and nothing else.
bool is_blend_of(Shade shade, Shade one, Shade other);

bool is_dark(Shade shade);
/// Black and white are, too.
bool is_grey(Shade shade);

/// With the colour multiplied by the alpha, a soft edge lies on a straight line between the shades on its two sides.
Shade premultiplied(Shade shade);

/// The reverse of `premultiplied`, as `read_province_colors` would give it.
std::uint32_t province_color_of(Shade shade);

/// A picture that is whole in memory, a shade for each pixel.
class Drawing final : public RowSource {
public:
    /// Reads all of `source`, which is rgb8 or rgba8. An `Image` of rgba8 is not copied, but changed in place.
    explicit Drawing(RowSource& source);

    [[nodiscard]] int width() const { return shape_.width; }
    [[nodiscard]] int height() const { return shape_.height; }
    [[nodiscard]] const Shade* row(int y) const { return &shades_[static_cast<std::size_t>(y) * shape_.width]; }
    /// Whether any pixel is partly transparent.
    [[nodiscard]] bool is_translucent() const { return is_translucent_; }
    void premultiply();
    /// By about a pixel each way.
    void blur();

    [[nodiscard]] ImageShape shape() const override { return shape_; }
    void visit(RowRange rows, const Visitor& visitor) override;

private:
    ImageShape shape_;
    Shade* shades_ = nullptr;
    std::unique_ptr<Shade[]> own_shades_;  // NOLINT(modernize-avoid-c-arrays): a vector would clear it first
    bool is_translucent_ = false;
};

}  // namespace mapbake
