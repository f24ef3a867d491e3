#include <fmt/core.h>
#include <turbojpeg.h>

#include <memory>

#include "mapbake/core/color.hpp"
#include "mapbake/io/decoders/decoders.hpp"

namespace mapbake {
namespace {

/// Programs store each ink as the light that it leaves.
void inks_to_rgba(Image& image) {
    std::uint8_t* pixel = image.pixel(0, 0);
    for (std::int64_t i = 0; i < image.shape().pixels(); ++i, pixel += 4) {
        for (int c = 0; c < 3; ++c) pixel[c] = blend(0, pixel[c], pixel[3]);
        pixel[3] = 255;
    }
}

}  // namespace

Image decode_jpeg(const EncodedPicture& picture) {
    const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
    const auto size = static_cast<unsigned long>(picture.bytes.size());
    const auto has_failed = [&](int status) {
        if (status == 0) return false;
        const std::string_view cause = tjGetErrorStr2(decoder.get());
        if (tjGetErrorCode(decoder.get()) == TJERR_FATAL || cause.find("remature end") != std::string_view::npos)
            picture.fail("JPEG", cause);
        return true;
    };
    int width = 0;
    int height = 0;
    int sampling = 0;
    int space = 0;
    has_failed(tjDecompressHeader3(decoder.get(), picture.bytes.data(), size, &width, &height, &sampling, &space));
    if (width == 0) picture.fail("JPEG", "it ends before its pixels");
    picture.check_size(width, height);
    // A block of 64 pixels takes a bit at the least.
    if (std::int64_t{width} * height / 1024 > std::ssize(picture.bytes))
        picture.fail("JPEG", fmt::format("it is too short to hold {}x{} pixels", width, height));
    const bool has_inks = space == TJCS_CMYK || space == TJCS_YCCK;
    Image image({width, height, PixelFormat::rgba8});
    if (has_failed(tjDecompress2(decoder.get(), picture.bytes.data(), size, image.pixel(0, 0), width, 0, height,
                                 has_inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS))) {
        picture.diagnostics.warn("damaged-picture", {picture.file.name()}, tjGetErrorStr2(decoder.get()));
    }
    if (has_inks) inks_to_rgba(image);
    return turned_upright(std::move(image), picture.bytes);
}

}  // namespace mapbake
