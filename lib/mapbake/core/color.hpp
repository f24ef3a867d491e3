#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mapbake {

/// An 8-bit sRGB colour.
struct Rgb {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;

    /// R + 256 G + 65536 B: the order of a pixel's bytes, and of an id in the lookup texture.
    [[nodiscard]] constexpr std::uint32_t packed() const {
        return std::uint32_t{r} | std::uint32_t{g} << 8U | std::uint32_t{b} << 16U;
    }
    static constexpr Rgb unpack(std::uint32_t value) {
        return {static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(value >> 8U),
                static_cast<std::uint8_t>(value >> 16U)};
    }
    /// From 0xRRGGBB, as people write colours.
    static constexpr Rgb hex(std::uint32_t value) {
        const Rgb reversed = unpack(value);
        return {reversed.b, reversed.g, reversed.r};
    }

    bool operator==(const Rgb&) const = default;
};

/// From channels of 0 to 255, rounded and clamped.
Rgb rgb_from_channels(double red, double green, double blue);
/// The hue is in turns. Saturation and value may pass 1, since only the result is clamped.
Rgb rgb_from_hsv(double hue, double saturation, double value);
Rgb mix(Rgb from, Rgb to, double amount);
/// The sum of the channels' differences.
int difference(Rgb a, Rgb b);
/// How light it looks, from 0 to 255, in tenths.
constexpr int luminance_tenths(Rgb color) {
    return 3 * color.r + 6 * color.g + color.b;
}
/// One channel, with a weight of 0 to 255.
constexpr std::uint8_t blend(int from, int to, int weight) {
    const int sum = from * (255 - weight) + to * weight + 128;
    return static_cast<std::uint8_t>((sum + (sum >> 8)) >> 8);
}

/// Turns a pixel whose colour is multiplied by its alpha into one of rgba8.
inline void divide_by_alpha(std::uint8_t* pixel) {
    const int alpha = pixel[3];
    for (int c = 0; c < 3 && alpha % 255 != 0; ++c)
        pixel[c] = static_cast<std::uint8_t>(std::min((pixel[c] * 255 + alpha / 2) / alpha, 255));
}

/// Reads `#RRGGBB`, `RRGGBB`, `xRRGGBB`, `0xRRGGBB`, `#RGB`, or three numbers such as `10 20 30` and `rgb(10, 20, 30)`.
std::optional<Rgb> parse_color(std::string_view text);
/// `#rrggbb`.
std::string to_hex(Rgb color);

/// A muted colour that depends only on `name` and `attempt`, for things that were given none.
Rgb generated_color(std::string_view name, unsigned attempt = 0);

}  // namespace mapbake
