#include <libexif/exif-data.h>

#include <cstring>
#include <memory>

#include "mapbake/io/decoders/decoders.hpp"

namespace mapbake {
namespace {

int orientation_in(std::span<const std::uint8_t> exif) {
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
        exif_data_new_from_data(exif.data(), static_cast<unsigned>(exif.size())), exif_data_unref);
    const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

}  // namespace

Image turned_upright(Image image, std::span<const std::uint8_t> exif) {
    const int orientation = orientation_in(exif);
    if (orientation < 2 || orientation > 8) return image;
    const bool swaps = orientation > 4;
    const bool flips_x = orientation % 4 >= 2;
    const bool flips_y = orientation % 4 == 3 || orientation % 4 == 0;
    const ImageShape stored = image.shape();
    const ImageShape shape = swaps ? ImageShape{stored.height, stored.width, stored.format} : stored;
    Image upright(shape);
    for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) {
            const int across = flips_x ? shape.width - 1 - x : x;
            const int down = flips_y ? shape.height - 1 - y : y;
            std::memcpy(upright.pixel(x, y), swaps ? image.pixel(down, across) : image.pixel(across, down),
                        shape.pixel_bytes());
        }
    }
    return upright;
}

}  // namespace mapbake
