#include "mapbake/io/decoders/picture_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/limits.hpp"
#include "mapbake/io/decoders/decoders.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/image_format.hpp"

namespace mapbake {

void EncodedPicture::fail(std::string_view format, std::string_view cause) const {
    throw InputError({file.name()}, fmt::format("the {} file is damaged: {}", format, cause));
}

void EncodedPicture::check_size(std::int64_t width, std::int64_t height) const {
    check_image_size(file, width, height);
    if (width * height <= limits::drawing_pixels) return;
    throw InputError({file.name()}, fmt::format("the picture is {}x{} pixels; the limit is {} million in all", width,
                                                height, limits::drawing_pixels / 1'000'000));
}

void EncodedPicture::warn_of_animation() const {
    diagnostics.warn("animated-picture", {file.name()}, "this is an animation; only its first frame is read");
}

std::unique_ptr<RowSource> open_picture(const Path& path, Storage& storage, Diagnostics& diagnostics) {
    const auto file = storage.open(path);
    const ImageFormat format = image_format_of(*file);
    if (format == ImageFormat::unknown)
        throw InputError({file->name()}, "this is not a PNG, BMP, JPEG, GIF or WebP image");
    if (format == ImageFormat::png || format == ImageFormat::bmp) {
        auto image = std::make_unique<ImageFile>(path, storage);
        EncodedPicture{*file, {}, diagnostics}.check_size(image->shape().width, image->shape().height);
        return image;
    }
    std::vector<std::uint8_t> bytes(std::min<std::uint64_t>(file->size(), limits::text_file_bytes));
    file->read(0, bytes);
    const auto decode = format == ImageFormat::jpeg  ? decode_jpeg
                        : format == ImageFormat::gif ? decode_gif
                                                     : decode_webp;
    return std::make_unique<Image>(decode({*file, bytes, diagnostics}));
}

}  // namespace mapbake
