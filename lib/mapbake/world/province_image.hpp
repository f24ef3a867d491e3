#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/core/runs.hpp"

namespace mapbake {

/// Stands for every pixel that is more than half transparent. No colour has this value.
constexpr std::uint32_t transparent_color = 1U << 24U;

constexpr std::string_view transparent_word = "transparent";

/// `#0a400d`, or `transparent_word`.
std::string spell_province_color(std::uint32_t packed_color);

/// `x0A400D`: the key of a province that is known only by its colour.
std::string color_key(std::uint32_t packed_color);

/// The colour of a pixel of rgba8, as `read_runs` packs it.
constexpr std::uint32_t province_color_of_rgba(std::uint32_t rgba) {
    return rgba >> 24U < 128 ? transparent_color : rgba & 0xFFFFFFU;
}

enum class Transparency { ignore, keep };

/// `read_runs`, but it throws an InputError about `file` as soon as there are more colours than `limits::provinces`.
RunImage read_province_pixels(RowSource& image, const std::string& file = {});

/// The same, as `Rgb::packed` values or `transparent_color`.
RunImage read_province_colors(RowSource& image, Transparency transparency, const std::string& file = {});

/// One value of an image, and where it is.
struct Patch {
    std::uint32_t value = 0;
    std::int64_t pixels = 0;
    /// Its first pixel in reading order.
    int x = 0;
    int y = 0;
};

/// Every value in `image`, in the order of their first pixels.
std::vector<Patch> list_patches(const RunImage& image);

}  // namespace mapbake
