#include "mapbake/import/drawing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>

#include "mapbake/core/color.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/core/picture.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

using ShadeBytes = std::array<std::uint8_t, 4>;

void copy_opaque_row(const std::uint8_t* row, int width, Shade* shades) {
    for (int x = 0; x + 1 < width; ++x) {
        Shade shade = 0;
        std::memcpy(&shade, row + 3 * x, sizeof shade);
        shades[x] = shade | opaque_shade;
    }
    const std::uint8_t* last = row + 3 * (width - 1);
    shades[width - 1] = Rgb{last[0], last[1], last[2]}.packed() | opaque_shade;
}

/// Says whether any pixel is partly transparent.
bool copy_row_with_alpha(const std::uint8_t* row, int width, Shade* shades) {
    if (static_cast<const void*>(shades) != row) std::memcpy(shades, row, sizeof(Shade) * width);
    unsigned partly = 0;
    for (int x = 0; x < width; ++x) {
        const Shade alpha = shades[x] >> 24U;
        shades[x] = alpha == 0 ? 0 : shades[x];
        partly |= (alpha + 1) & 254U;
    }
    return partly != 0;
}

}  // namespace

Shade shade_of(Four channels) {
    ShadeBytes bytes{};
    for (int c = 0; c < 4; ++c) bytes.at(c) = static_cast<std::uint8_t>(nearest_whole(channels[c]));
    return std::bit_cast<Shade>(bytes);
}

int shade_gap(Shade a, Shade b) {
    const auto first = std::bit_cast<ShadeBytes>(a);
    const auto second = std::bit_cast<ShadeBytes>(b);
    int gap = 0;
    for (int c = 0; c < 4; ++c) gap = std::max(gap, std::abs(first[c] - second[c]));
    return gap;
}

bool is_blend_of(Shade shade, Shade one, Shade other) {
    const Four along = channels_of(other) - channels_of(one);
    const Four offset = channels_of(shade) - channels_of(one);
    const float share = sum_of(offset * along) / (squared_length(along) + 1);
    return share > 0 && share < 1 && squared_length(offset - along * share) < 16 + squared_length(along) / 400;
}

bool is_dark(Shade shade) {
    return shade_gap(shade, opaque_shade) < 72;
}

bool is_grey(Shade shade) {
    const Rgb color = Rgb::unpack(shade);
    return std::max({color.r, color.g, color.b}) - std::min({color.r, color.g, color.b}) < 24;
}

Shade premultiplied(Shade shade) {
    if (shade >= opaque_shade) return shade;
    auto bytes = std::bit_cast<ShadeBytes>(shade);
    for (int c = 0; c < 3; ++c) bytes[c] = blend(0, bytes[c], bytes[3]);
    return std::bit_cast<Shade>(bytes);
}

std::uint32_t province_color_of(Shade shade) {
    auto bytes = std::bit_cast<ShadeBytes>(shade);
    divide_by_alpha(bytes.data());
    return province_color_of_rgba(std::bit_cast<Shade>(bytes));
}

Drawing::Drawing(RowSource& source) : shape_{source.shape().width, source.shape().height, PixelFormat::rgba8} {
    const bool has_alpha = source.shape().format == PixelFormat::rgba8;
    auto* const image = has_alpha ? dynamic_cast<Image*>(&source) : nullptr;
    if (image == nullptr) own_shades_.reset(new Shade[static_cast<std::size_t>(shape_.pixels())]);
    shades_ = image != nullptr ? reinterpret_cast<Shade*>(image->pixel(0, 0)) : own_shades_.get();
    const int band_rows = rows_in(std::size_t{1} << 19U, shape_.row_bytes());
    int done = 0;
    parallel_pipeline(
        ceil_div(height(), band_rows),
        [&](int band, int /*worker*/) {
            int translucent_rows = 0;
            source.visit({band * band_rows, std::min((band + 1) * band_rows, height())},
                         [&](int y, const std::uint8_t* pixels) {
                             Shade* shades = &shades_[static_cast<std::size_t>(y) * width()];
                             if (!has_alpha) return copy_opaque_row(pixels, width(), shades);
                             translucent_rows += static_cast<int>(copy_row_with_alpha(pixels, width(), shades));
                         });
            return translucent_rows;
        },
        [&](int translucent_rows) {
            is_translucent_ = is_translucent_ || translucent_rows > 0;
            source.release_above(done += band_rows);
        });
}

void Drawing::premultiply() {
    if (!is_translucent_) return;
    for_each_in_batches(height(), [&](std::size_t y, int /*worker*/) {
        Shade* shades = &shades_[y * width()];
        std::transform(shades, shades + width(), shades, premultiplied);
    });
}

void Drawing::blur() {
    // A mean of two moves the picture by half a pixel, so each is followed by one from the other side.
    const auto smooth = [](Shade* shades, std::ptrdiff_t count, std::ptrdiff_t step) {
        for (int pass = 0; pass < 2; ++pass) {
            for (std::ptrdiff_t i = step; i < count; ++i)
                shades[i - step] = mean_of_two(shades[i - step], shades[i], true);
            for (std::ptrdiff_t i = count - 1; i >= step; --i)
                shades[i] = mean_of_two(shades[i], shades[i - step], false);
        }
    };
    for (int y = 0; y < height(); ++y) smooth(&shades_[static_cast<std::size_t>(y) * width()], width(), 1);
    smooth(shades_, shape_.pixels(), width());
}

void Drawing::visit(RowRange rows, const Visitor& visitor) {
    for (int y = rows.first; y < rows.end; ++y) visitor(y, reinterpret_cast<const std::uint8_t*>(row(y)));
}

}  // namespace mapbake
