#include "mapbake/io/image_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "mapbake/core/error.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/io/png_format.hpp"

namespace mapbake {
namespace {

std::unique_ptr<ImageDecoder> open_decoder(const InputFile& file, Channels channels) {
    if (file.size() == 0) throw InputError({file.name()}, "the file is empty");
    std::array<std::uint8_t, png::signature.size()> start{};
    file.read(0, start);
    if (start == png::signature) return open_png(file, channels);
    if (channels == Channels::gray) throw InputError({file.name()}, "this is not a PNG image");
    if (start[0] == 'B' && start[1] == 'M') return open_bmp(file, channels);
    throw InputError({file.name()},
                     start[0] == 0xFF && start[1] == 0xD8
                         ? "this is a JPEG image, which does not keep exact colours: save it as PNG or BMP"
                         : "this is neither a PNG nor a BMP image");
}

}  // namespace

ImageFile::ImageFile(const Path& path, Storage& storage, Channels channels)
    : file_(storage.open(path)), decoder_(open_decoder(*file_, channels)), rows_(*decoder_) {}

void check_image_size(const InputFile& file, std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > limits::image_side) {
        throw InputError({file.name()}, fmt::format("the image is {}x{} pixels; each side must be from 1 to {}", width,
                                                    height, limits::image_side));
    }
}

Image read_image(const Path& path, Storage& storage, Channels channels) {
    ImageFile file(path, storage, channels);
    Image image(file.shape());
    file.visit({0, image.shape().height},
               [&](int y, const std::uint8_t* row) { std::memcpy(image.pixel(0, y), row, image.shape().row_bytes()); });
    return image;
}

}  // namespace mapbake
