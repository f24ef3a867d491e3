#include "mapbake/model/palette.hpp"

#include <algorithm>
#include <cstring>

#include "mapbake/core/numbers.hpp"

namespace mapbake {
namespace {

template <class Pixel>
Image to_texture(const Palette& palette, PixelFormat format, const Pixel& pixel_of) {
    const int count = static_cast<int>(palette.size());
    Image image({palette_width, std::max(ceil_div(count, palette_width), palette_width), format});
    for (int id = 0; id < palette_width * image.shape().height; ++id) {
        const std::uint32_t pixel = pixel_of(id < count ? palette[id] : PaletteEntry());
        std::memcpy(image.pixel(id % palette_width, id / palette_width), &pixel, image.shape().pixel_bytes());
    }
    return image;
}

}  // namespace

Image to_color_map(const Palette& palette) {
    return to_texture(palette, PixelFormat::rgba8,
                      [](const PaletteEntry& entry) { return entry.color.packed() | 0xFF000000U; });
}

Image to_region_map(const Palette& palette) {
    return to_texture(palette, PixelFormat::rgb8, [](const PaletteEntry& entry) { return entry.region_label(); });
}

Image to_stripe_map(const Palette& palette) {
    return to_texture(palette, PixelFormat::rgba8, [](const PaletteEntry& entry) {
        return entry.stripes ? entry.stripes->packed() | 0xFF000000U : 0;
    });
}

RunImage region_labels(const RunImage& lookup, const Palette& palette) {
    return lookup.transformed([&](std::uint32_t id) { return palette[id].glow_label(); });
}

RunImage land_mask(const RunImage& lookup, const Palette& palette) {
    return lookup.transformed([&](std::uint32_t id) { return is_water(palette[id].kind) ? 0U : 255U; });
}

}  // namespace mapbake
