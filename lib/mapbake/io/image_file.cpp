#include "mapbake/io/image_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "mapbake/core/error.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/io/image_format.hpp"

namespace mapbake {
namespace {

std::unique_ptr<ImageDecoder> open_decoder(const InputFile& file, Channels channels) {
    const ImageFormat format = image_format_of(file);
    if (format == ImageFormat::png) return open_png(file, channels);
    if (channels == Channels::gray) throw InputError({file.name()}, "this is not a PNG image");
    if (format == ImageFormat::bmp) return open_bmp(file, channels);
    const bool is_shapes = Path(file.name()).extension().string().ends_with("json");
    if (channels == Channels::provinces && (format != ImageFormat::unknown || is_shapes)) {
        throw InputError({file.name()},
                         format == ImageFormat::jpeg ? "this is a JPEG image, which does not keep exact colours"
                                                     : "a province image must be a PNG or a BMP",
                         "picture-format");
    }
    throw InputError({file.name()},
                     format == ImageFormat::jpeg
                         ? "this is a JPEG image, which does not keep exact colours: save it as PNG or BMP"
                         : "this is neither a PNG nor a BMP image");
}

}  // namespace

ImageFile::ImageFile(const Path& path, Storage& storage, Channels channels)
    : file_(storage.open(path)), decoder_(open_decoder(*file_, channels)), rows_(*decoder_) {}

void check_image_size(const InputFile& file, std::int64_t width, std::int64_t height, Channels channels) {
    if (channels == Channels::id_table && width == 256 && height >= 1 && height <= (limits::province_id + 1) / width)
        return;
    if (std::min(width, height) < 1 || std::max(width, height) > limits::image_side) {
        throw InputError({file.name()}, fmt::format("the image is {}x{} pixels; each side must be from 1 to {}", width,
                                                    height, limits::image_side));
    }
}

void refuse_too_many_colors(const std::string& file) {
    throw InputError({file}, fmt::format("the image has more colours than a map can have provinces, as a photograph "
                                         "does; the limit is {}",
                                         limits::provinces));
}

Image read_image(const Path& path, Storage& storage, Channels channels) {
    ImageFile file(path, storage, channels);
    Image image(file.shape());
    file.visit({0, image.shape().height},
               [&](int y, const std::uint8_t* row) { std::memcpy(image.pixel(0, y), row, image.shape().row_bytes()); });
    return image;
}

}  // namespace mapbake
