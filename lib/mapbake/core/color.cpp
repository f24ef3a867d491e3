#include "mapbake/core/color.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "mapbake/core/hash.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

std::optional<Rgb> parse_hex(std::string_view text) {
    const bool is_short = text.size() == 4 && text[0] == '#';
    for (const std::string_view prefix : {"#", "0x", "x"}) {
        if (text.starts_with(prefix)) text.remove_prefix(prefix.size());
    }
    const std::string digits = is_short && text.size() == 3
                                   ? std::string{text[0], text[0], text[1], text[1], text[2], text[2]}
                                   : std::string(text);
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) return std::nullopt;
    return Rgb::hex(static_cast<std::uint32_t>(parse_integer(digits, 16).value_or(0)));
}

std::optional<Rgb> parse_triple(std::string_view text) {
    constexpr std::string_view punctuation = " \t,;(){}[]";
    if (text.starts_with("rgb")) text.remove_prefix(3);
    std::array<double, 3> channels{};
    for (double& channel : channels) {
        text = trim(text, punctuation);
        const std::string_view digits = leading_digits(text);
        const auto value = parse_integer(digits);
        if (!value || *value > 255) return std::nullopt;
        channel = static_cast<double>(*value);
        text.remove_prefix(digits.size());
    }
    if (!text.empty()) return std::nullopt;
    return rgb_from_channels(channels[0], channels[1], channels[2]);
}

}  // namespace

Rgb rgb_from_channels(double red, double green, double blue) {
    // fmin and fmax also tame the NaN that absurd HSV values can produce.
    const auto byte = [](double value) {
        return static_cast<std::uint8_t>(std::lround(std::fmin(std::fmax(value, 0.0), 255.0)));
    };
    return {byte(red), byte(green), byte(blue)};
}

Rgb rgb_from_hsv(double hue, double saturation, double value) {
    const auto channel = [&](double offset) {
        const double sector = std::fmod(offset + 6 * (hue - std::floor(hue)), 6.0);
        return 255 * value * (1 - saturation * std::clamp(std::min(sector, 4 - sector), 0.0, 1.0));
    };
    return rgb_from_channels(channel(5), channel(3), channel(1));
}

int difference(Rgb a, Rgb b) {
    return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
}

Rgb mix(Rgb from, Rgb to, double amount) {
    const auto channel = [&](int a, int b) { return a + (b - a) * amount; };
    return rgb_from_channels(channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b));
}

std::optional<Rgb> parse_color(std::string_view text) {
    const std::string lower = to_lower(trim(text));
    const auto hex = parse_hex(lower);
    return hex ? hex : parse_triple(lower);
}

std::string to_hex(Rgb color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
}

Rgb generated_color(std::string_view name, unsigned attempt) {
    const std::uint64_t hash = hash_text(name, attempt);
    const auto fraction = [&](unsigned shift) { return static_cast<double>((hash >> shift) & 0xFFFFU) / 65536; };
    return rgb_from_hsv(fraction(0), 0.32 + 0.36 * fraction(16), 0.62 + 0.3 * fraction(32));
}

}  // namespace mapbake
