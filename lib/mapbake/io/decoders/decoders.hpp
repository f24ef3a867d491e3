#pragma once

#include <span>
#include <string_view>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/image.hpp"
#include "mapbake/storage/storage.hpp"

/// What `open_picture` needs from each file format. All throw InputError.
namespace mapbake {

struct EncodedPicture {
    const InputFile& file;
    std::span<const std::uint8_t> bytes;
    Diagnostics& diagnostics;

    [[noreturn]] void fail(std::string_view format, std::string_view cause) const;
    /// Call it before making room for the pixels.
    void check_size(std::int64_t width, std::int64_t height) const;
    void warn_of_animation() const;
};

Image decode_jpeg(const EncodedPicture& picture);
Image decode_gif(const EncodedPicture& picture);
Image decode_webp(const EncodedPicture& picture);

/// `image` the way up that `exif` says: a whole JPEG file, or what starts with `Exif`.
Image turned_upright(Image image, std::span<const std::uint8_t> exif);

}  // namespace mapbake
